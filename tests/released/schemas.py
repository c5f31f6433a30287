"""Compares two OpenAPI documents, as a program written against the older one would feel the difference."""

from math import inf

UPPER_LIMITS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
LOWER_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")


class Comparison:
    def __init__(self, old, new):
        self.old = old
        self.new = new

    def losses(self):
        for path, operations in self.old["paths"].items():
            for method, old in operations.items():
                where = f"{method.upper()} {path}"
                new = self.new["paths"].get(path, {}).get(method)
                if new is None:
                    yield f"{where} is gone"
                else:
                    yield from self.operation(old, new, where)

    def operation(self, old, new, where):
        if old["operationId"] != new["operationId"]:
            yield f"{where} has another operation id"
        yield from self.schema(parameters(old), parameters(new), f"{where} parameters", sent=True)
        yield from self.body(old.get("requestBody", {}), new.get("requestBody", {}), f"{where} body", sent=True)
        for status, answer in old["responses"].items():
            if status in new["responses"]:
                yield from self.body(answer, new["responses"][status], f"{where} {status}", sent=False)
            else:
                yield f"{where} no longer answers {status}"

    def body(self, old, new, where, sent):
        for media_type, content in old.get("content", {}).items():
            if media_type in new.get("content", {}):
                yield from self.schema(content["schema"], new["content"][media_type]["schema"], where, sent)
            else:
                yield f"{where} has lost {media_type}"

    def schema(self, old, new, where, sent):
        """Each shape that the old schema allowed must still have a shape that covers it."""
        if sent and "default" in old and old["default"] != new.get("default"):
            yield f"{where} has another default"
        new_shapes = list(shapes(new, self.new))
        for shape in shapes(old, self.old):
            tag = tag_of(shape)
            place = f"{where} ({tag})" if tag else where
            attempts = [list(self.shape(shape, each, place, sent)) for each in new_shapes if tag_of(each) == tag]
            yield from min(attempts, key=len, default=[f"{place} is gone"])

    def shape(self, old, new, where, sent):
        old_type = old.get("type")
        new_type = new.get("type")
        if new_type not in (None, old_type) and (old_type, new_type) != ("integer", "number"):
            yield f"{where} is no longer of type {old_type}"
            return
        if values(new):
            yield from (f"{where} has lost the value {each}" for each in values(old) if each not in values(new))
        yield from narrowings(old, new, where) if sent else broken_promises(old, new, where)
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schema(field, new["properties"][name], f"{where}.{name}", sent)
            else:
                yield f"{where}.{name} is gone"
        for part in ("items", "additionalProperties", "propertyNames"):
            if isinstance(old.get(part), dict) and isinstance(new.get(part), dict):
                yield from self.schema(old[part], new[part], f"{where}[]", sent)


def narrowings(old, new, where):
    """The ways in which a request that was valid may now be refused."""
    for name in set(new.get("required", ())) - set(old.get("required", ())):
        yield f"{where}.{name} is now required"
    for limit in UPPER_LIMITS:
        if new.get(limit, inf) < old.get(limit, inf):
            yield f"{where} has a lower {limit}"
    for limit in LOWER_LIMITS:
        if new.get(limit, -inf) > old.get(limit, -inf):
            yield f"{where} has a higher {limit}"
    if new.get("pattern") not in (None, old.get("pattern")):
        yield f"{where} has another pattern"
    if values(new) and not values(old):
        yield f"{where} now takes only listed values"
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        yield f"{where} now refuses other keys"


def broken_promises(old, new, where):
    for name in set(old.get("required", ())) - set(new.get("required", ())):
        yield f"{where}.{name} may now be missing"


def parameters(operation):
    """An operation's parameters, as the schema of one object."""
    listed = operation.get("parameters", ())
    return {
        "properties": {each["name"]: each["schema"] for each in listed},
        "required": [each["name"] for each in listed if each.get("required")],
    }


def shapes(schema, document):
    """The alternatives that a schema allows, with references followed."""
    alternatives = schema.get("anyOf") or schema.get("oneOf")
    if "$ref" in schema:
        yield from shapes(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)
    elif alternatives:
        for each in alternatives:
            yield from shapes(each, document)
    else:
        yield schema


def tag_of(shape):
    """A command's id, or None for any other shape."""
    return shape.get("properties", {}).get("type", {}).get("const")


def values(shape):
    return [shape["const"]] if "const" in shape else shape.get("enum", [])
