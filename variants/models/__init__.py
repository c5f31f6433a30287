from variants.models.layers import Layer, Option, Part, Section
from variants.models.rows import (
    ROWS,
    Corps,
    DatedValue,
    Figure,
    Hulk,
    Leader,
    Minor,
    OwnRule,
    Power,
    Province,
    Relation,
    Row,
    Rule,
    SetupLine,
    Start,
    Term,
    Unit,
)

PARTS: tuple[type[Part], ...] = (Option, Section, *ROWS)

__all__ = [
    "PARTS", "ROWS", "Corps", "DatedValue", "Figure", "Hulk", "Layer", "Leader", "Minor", "Option", "OwnRule",
    "Part", "Power", "Province", "Relation", "Row", "Rule", "Section", "SetupLine", "Start", "Term", "Unit",
]  # fmt: skip
