"""Where the checkout keeps what tests read."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "tests/formats"
REFERENCE = ROOT / "tests/presets/reference"
PLAYBOOK = ROOT / "tests/support/playbook.yml"
"""A playbook of our own, in the vendor's layout."""
