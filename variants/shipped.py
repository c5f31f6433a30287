"""Loads the shipped fixtures. A changed folder becomes a new version, so nothing stored is ever overwritten."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.core import serializers
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.core.serializers.base import DeserializationError
from django.db import transaction
from django.db.models import Model

from variants.drafts import next_version
from variants.models import Layer


def load_shipped() -> None:
    loaded = set(Layer.objects.values_list("fixture_digest", flat=True))
    for heading in sorted(Path(settings.VARIANT_FIXTURES).glob("*/layer.yaml")):
        files = [heading, *sorted(set(heading.parent.glob("*.yaml")) - {heading})]
        digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
        if digest not in loaded:
            with transaction.atomic():
                for file in files:
                    _load(file, digest)


def _load(file: Path, digest: str) -> None:
    number = 0
    try:
        for found in serializers.deserialize("yaml", file.read_text("utf-8-sig")):
            _save(found.object, digest)
            number += 1
    except (DeserializationError, ValidationError, UnicodeDecodeError) as error:
        cause = error.__cause__ if isinstance(error, DeserializationError) and error.__cause__ else error
        raise CommandError(f"{file}, row {number + 1}: {cause}") from None


def _save(row: Model, digest: str) -> None:
    if isinstance(row, Layer):
        row.version = next_version(row.slug)
        row.published = True
        row.fixture_digest = digest
    row.full_clean(exclude=["layer"], validate_unique=False, validate_constraints=False)
    row.save()
