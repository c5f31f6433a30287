"""Writes what one reader may see of a campaign. What he may not see is there only as digests."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import compress

from eia_campaign.engine.audiences import Viewer, view
from eia_campaign.engine.values import canonical
from eia_campaign.ledger import chain
from eia_campaign.ledger.exports.document import FORMAT, KIND, Cover, ExportedLetter, checksum
from eia_campaign.ledger.models import Entry
from eia_campaign.ledger.reader import Reader


def export(reader: Reader, letters: Sequence[ExportedLetter] = ()) -> bytes:
    """Writes the export as JSON: the cover, then an entry a line, then the checksum."""
    campaign = reader.campaign
    viewer = reader.viewer
    opened = campaign.sealed.filter(opened=True, seq__lte=campaign.seq).order_by("seq", "commitment")
    cover = Cover.model_validate(
        {
            "kind": KIND,
            "format": FORMAT,
            "game": campaign.game,
            "playable": viewer.is_game_master and viewer.sees_all and not campaign.read_only,
            "seen_as": sorted(viewer.powers),
            "settings": {
                name: getattr(campaign, name) for name in ("name", "figures", "open_topics", "players_type_dice")
            },
            "rules": campaign.rules.document,
            "opened": list(opened.values("commitment", "purpose", "power", "seq")),
            "seq": campaign.seq,
            "head_hash": campaign.head_hash,
            "letters": letters,
        }
    ).model_dump(mode="json")
    if not letters:
        del cover["letters"]  # so that a release that knows no letters can read it
    file = BytesIO()
    file.write(canonical(cover)[:-1] + b',"entries":[')  # the entries go inside the cover's closing brace
    total = checksum(cover, _write_each(_entries(reader), file))
    file.write(f'\n],"checksum":"{total}"}}\n'.encode())
    return file.getvalue()


def _write_each(entries: Iterator[bytes], file: BytesIO) -> Iterator[bytes]:
    """Writes each entry and passes it on to the checksum, so that the campaign is in memory only once."""
    for number, entry in enumerate(entries):
        separator = b",\n" if number else b"\n"
        file.write(separator + entry)
        yield entry


def _entries(reader: Reader) -> Iterator[bytes]:
    campaign = reader.campaign
    viewer = reader.viewer
    opening = set(campaign.snapshots.values_list("entry", flat=True))
    for row in campaign.entries.filter(seq__lte=campaign.seq).order_by("seq").iterator(chunk_size=50):
        heading = {name: getattr(row, name) for name in (*chain.HEADING, "hash", "first_of_command")}
        yield canonical(heading | {"at": chain.stamp(row), "opens_period": row.pk in opening} | _contents(row, viewer))


def _contents(row: Entry, viewer: Viewer) -> dict[str, object]:
    """Answers the changes that the viewer may see, with the entry's salt if that is all of them, or else proofs."""
    entry = row.read()
    let_out = {id(change) for change in view(entry, viewer).changes}
    seen = [id(change) in let_out for change in entry.changes]
    sees_every_part = all(seen) if row.format == 1 else chain.EVERYTHING.is_granted_to(viewer)
    if row.proofs is None and sees_every_part:
        return {"changes": row.changes, "salt": row.salt}
    return {"changes": list(compress(row.changes, seen)), "proofs": _proofs(row, viewer, seen)}


def _proofs(row: Entry, viewer: Viewer, seen: list[bool]) -> list[dict[str, str]]:
    """Gives the salt of each part that the viewer may see, and only the digest of each other part."""
    links = chain.links(row)
    if row.format == 1:
        stored = iter(seen)  # only the parts with a salt have a change in this row
        given = [bool(link.salt) and next(stored) for link in links]
    else:
        given = [sight.is_granted_to(viewer) for sight in chain.sights(row)]
    return [
        {"salt": link.salt.hex()} if link.salt and shown else {"digest": link.digest}
        for link, shown in zip(links, given, strict=True)
    ]
