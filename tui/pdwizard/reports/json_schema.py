"""JSON Schemas for editors: pydantic's, widened to the forms in which people write the files."""

import ast
import inspect
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from pdwizard.base.deployment import Deployment
from pdwizard.base.fields import FORMAT
from pdwizard.base.i18n import _
from pdwizard.base.preset import DECODE, PREFILL, ROUTER, SERVER, Preset
from pdwizard.reports.key_help import key_help

Json = dict[str, Any]
_DRAFT = "http://json-schema.org/draft-07/schema#"  # The latest that all editors know.
# pdwizard reads `8.10` and `on` as text. An editor's YAML makes them a number and a boolean.
_TEXT = ["string", "number", "boolean"]


class _AsWritten(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> Json:
        return {"type": _TEXT}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> Json:
        found, model = super().model_schema(schema), schema["cls"]
        found.pop("description", None)
        described = _docstrings(model) | key_help(model.__name__)
        for key, one in found["properties"].items():
            _widen(key, one)
            one |= {"description": described[key]} if key in described else {}
        if model.__name__ == "Host":
            found["type"] = ["object", "string", "number"]
            found["description"] = _("[USER@]HOST[:PORT][=ADDRESS], or a mapping. HOST may hold a range: node[01-04].")
        if model.__name__ in ("Role", "RoleChanges"):
            found["type"] = ["object", "null"]
        return found


def _widen(key: str, one: Json) -> None:
    if "oneOf" in one:
        one["anyOf"] = one.pop("oneOf")
    if one.get("default") == {}:
        one["type"] = ["object", "null"]
    if key == "flags":
        one["additionalProperties"] = {
            "type": [*_TEXT, "null", "array", "object"],
            "description": _("true is a bare flag, null removes it, a list is several words, a mapping is JSON."),
        }
    if key == "roles":
        one["properties"] = dict.fromkeys((SERVER, PREFILL, DECODE, ROUTER), one["additionalProperties"])
        one["additionalProperties"] = False
    if key == "format":
        one["const"] = FORMAT


def _docstrings(model: type[BaseModel]) -> dict[str, str]:
    """Pydantic can collect these itself, but then every command would pay for it as it starts."""
    body = next(node.body for node in ast.parse(inspect.getsource(model)).body if isinstance(node, ast.ClassDef))
    return {
        ast.unparse(field.target): inspect.cleandoc(str(below.value.value))
        for field, below in pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr) and isinstance(below.value, ast.Constant)
    }


def _generated(model: type[BaseModel], title: str) -> Json:
    found = model.model_json_schema(schema_generator=_AsWritten, ref_template="#/definitions/{model}")
    definitions = found.pop("$defs")
    return {"$schema": _DRAFT, "title": ""} | found | {"title": title, "definitions": definitions}


def deployment_schema() -> Json:
    return _generated(Deployment, _("pdwizard deployment, format 1"))


def preset_schema() -> Json:
    """With `variants`, a required key may be shared or in each variant, so only pdwizard can miss it."""
    schema = _generated(Preset, _("pdwizard preset, format 1"))
    variant = {"type": "object", "properties": dict(schema["properties"]), "additionalProperties": False}
    schema["properties"]["variants"] = {
        "type": "object",
        "description": _("Preset ids, each with keys to lay over the file's shared ones."),
        "additionalProperties": variant,
    }
    option = {"required": schema["definitions"]["Option"].pop("required")}
    alone = {"required": schema.pop("required"), "properties": {"options": {"additionalProperties": option}}}
    return schema | {"if": {"required": ["variants"]}, "else": alone}
