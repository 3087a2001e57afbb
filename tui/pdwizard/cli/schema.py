"""`pdwizard schema`."""

import json
from argparse import Namespace

from pdwizard.reports.json_schema import deployment_schema, preset_schema


def schema(args: Namespace) -> int:
    print(json.dumps(preset_schema() if args.kind == "preset" else deployment_schema(), indent=2))
    return 0
