"""`--kv-transfer-config`: which connector moves the KV cache, and what each one needs."""

import json
from dataclasses import dataclass
from typing import Any

from pdwizard.base.errors import InputError, at_setting
from pdwizard.base.i18n import _
from pdwizard.base.preset import DECODE, PREFILL

FLAG = "kv-transfer-config"
KV_ROLES = {PREFILL: "kv_producer", DECODE: "kv_consumer"}
NIXL, MOONCAKE, LAYERWISE = "NixlConnector", "MooncakeConnector", "MooncakeLayerwiseConnector"
NIXL_PORT, MOONCAKE_PORT = "VLLM_NIXL_SIDE_CHANNEL_PORT", "VLLM_MOONCAKE_BOOTSTRAP_PORT"
_ASCEND = ("MooncakeConnectorV1", "MooncakeHybridConnector", LAYERWISE)
PULLED = (NIXL, "MooncakeConnectorV1", "MooncakeHybridConnector")
"""With these, decode needs nothing but prefill's reply. The others need the router's own part in the transfer."""
KNOWN = (
    *(NIXL, MOONCAKE, *_ASCEND),
    *("AscendStoreConnector", "MooncakeConnectorStoreV1", "MultiConnector", "LMCacheConnectorV1"),
)


@dataclass(frozen=True)
class Connector:
    config: dict[str, Any]

    @classmethod
    def read(cls, role: str, text: str) -> "Connector":
        try:
            config = json.loads(text or "{}")
            if isinstance(config, dict) and isinstance(config.get("kv_connector_extra_config", {}), dict):
                return cls(config)
        except (ValueError, RecursionError):
            pass
        fix = _("Write it like {example}.").format(example='{"kv_connector": "NixlConnector"}')
        raise InputError(_("this is not a JSON object"), where=at_setting(role, FLAG), fix=fix)

    @property
    def name(self) -> str:
        return str(self.config.get("kv_connector", ""))

    @property
    def is_ascend(self) -> bool:
        """vllm-ascend's own: each side is told both sides' sizes, and listens on a port for each card."""
        return self.name in _ASCEND

    @property
    def port(self) -> str:
        return str(self.config.get("kv_port", ""))

    def sizes(self, role: str) -> Any:
        return self.config.get("kv_connector_extra_config", {}).get(role)
