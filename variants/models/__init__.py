from variants.models.layers import Layer, Option, Part, Section
from variants.models.rows import (
    ROWS,
    Corps,
    DatedValue,
    Figure,
    Hulk,
    Leader,
    Minor,
    Power,
    Relation,
    Row,
    Rule,
    SetupLine,
    Start,
    Term,
)

PARTS: tuple[type[Part], ...] = (Option, Section, *ROWS)

__all__ = [
    "PARTS", "ROWS", "Corps", "DatedValue", "Figure", "Hulk", "Layer", "Leader", "Minor", "Option", "Part",
    "Power", "Relation", "Row", "Rule", "Section", "SetupLine", "Start", "Term",
]  # fmt: skip
