"""The tests of what the engine's parsers do: reasoning, tool calls and JSON."""

import json

from pdwizard.actions.verify.asking import user
from pdwizard.actions.verify.candidate import Candidate, exchange, passed, shown
from pdwizard.base.acceptance import Outcome
from pdwizard.base.i18n import N_
from pdwizard.base.phrase import phrase
from pdwizard.parsers.answers import json_in, mentions

_TOOL = "track_order"
_TOOLS = [
    {
        "type": "function",
        "function": {
            "name": _TOOL,
            "description": "Finds the parcel number of an order.",
            "parameters": {
                "type": "object",
                "properties": {"order": {"type": "integer", "description": "The order's number"}},
                "required": ["order"],
            },
        },
    }
]
_SCHEMA = {
    "type": "object",
    "properties": {"room": {"type": "integer"}, "guests": {"type": "integer"}},
    "required": ["room", "guests"],
    "additionalProperties": False,
}


def reasoning(candidate: Candidate) -> Outcome:
    if skipped := candidate.ruled_out("reasoning"):
        return skipped
    first, second = candidate.dice.randint(12, 49), candidate.dice.randint(12, 49)
    question = f"What is {first} + {second}?"
    answer = candidate.ask(user(question), "reasoning", thinks=True)
    evidence = exchange(question, answer)
    if answer.said != answer.content.strip():
        return candidate.failed(phrase(N_("Its reasoning is left in the answer.")), evidence, "reasoning")
    if not answer.has_thought:
        return Outcome(status="skipped", message=phrase(N_("The model did not reason.")), evidence=evidence)
    if answer.finish_reason == "length":
        return candidate.outcome("warn", phrase(N_("It was still reasoning when its tokens ran out.")), evidence)
    if not answer.said:
        return candidate.failed(phrase(N_("All that it said was taken for reasoning.")), evidence, "reasoning")
    if not mentions(answer.said, str(first + second)):
        return candidate.failed(phrase(N_("It did not answer {expected}."), expected=first + second), evidence)
    return passed(phrase(N_("Its reasoning came apart from the answer.")), evidence)


def tool_call(candidate: Candidate) -> Outcome:
    if skipped := candidate.ruled_out("tools"):
        return skipped
    order, question = _order(candidate)
    answer = candidate.ask(user(question), "tools", tools=_TOOLS, tool_choice="auto")
    if not answer.tool_calls:
        text = N_("It called no tool.")
        if _TOOL in answer.said and any(mark in answer.said for mark in "{<"):
            text = N_("It wrote its tool call as text, which the server did not parse.")
        return candidate.failed(phrase(text), exchange(question, answer), "tools")
    evidence = f"> {question}\n< {shown(json.dumps(answer.tool_calls[0], ensure_ascii=False))}"
    match answer.tool_calls[0]:
        case {"function": {"name": name, "arguments": str(text)}} if name == _TOOL:
            arguments = json_in(text)
        case _:
            arguments = None
    if arguments not in ({"order": order}, {"order": str(order)}):
        return candidate.failed(phrase(N_("Its tool call has the wrong name or arguments.")), evidence, "tools")
    if answer.finish_reason != "tool_calls":
        message = phrase(N_("It called the tool, but its finish_reason is not tool_calls."))
        return candidate.outcome("warn", message, evidence, "tools")
    return passed(phrase(N_("It called the tool with the right arguments.")), evidence)


def tool_result(candidate: Candidate) -> Outcome:
    """The call is written for it, so that this test does not depend on the one before."""
    if skipped := candidate.ruled_out("tools"):
        return skipped
    order, question = _order(candidate)
    parcel = candidate.dice.randint(100_000, 999_999)
    call_id = "call00001"  # Mistral's template takes only nine letters and digits.
    function = {"name": _TOOL, "arguments": json.dumps({"order": order})}
    result = json.dumps({"parcel": parcel})
    messages = [
        *user(question),
        {"role": "assistant", "content": "", "tool_calls": [{"id": call_id, "type": "function", "function": function}]},
        {"role": "tool", "tool_call_id": call_id, "content": result},
    ]
    answer = candidate.ask(messages, "template", tools=_TOOLS)
    evidence = exchange(f"{question} {result}", answer)
    if not mentions(answer.said, str(parcel)):
        message = phrase(N_("It did not use the tool's result, {expected}."), expected=parcel)
        return candidate.failed(message, evidence, "template")
    return passed(phrase(N_("It used the tool's result.")), evidence)


def _order(candidate: Candidate) -> tuple[int, str]:
    order = candidate.dice.randint(1000, 9999)
    return order, f"What is the parcel number of order {order}? Use the tool."


def json_output(candidate: Candidate) -> Outcome:
    """The question does not name the keys, so only the server's grammar can bring them about."""
    if skipped := candidate.ruled_out("json"):
        return skipped
    wanted = {"room": candidate.dice.randint(100, 999), "guests": candidate.dice.randint(2, 9)}
    question = "Room {room} is booked for {guests} people. Give this as JSON.".format(**wanted)
    form = {"type": "json_schema", "json_schema": {"name": "booking", "schema": _SCHEMA}}
    answer = candidate.ask(user(question), "json", response_format=form)
    evidence = exchange(question, answer)
    given = json_in(answer.said)
    if not (isinstance(given, dict) and given.keys() == wanted.keys() and {*map(type, given.values())} == {int}):
        return candidate.failed(phrase(N_("The answer is not JSON that fits the schema.")), evidence, "json")
    if given != wanted:
        return candidate.outcome("warn", phrase(N_("The answer fits the schema, but its values are wrong.")), evidence)
    return passed(phrase(N_("The answer fits the schema, with the right values.")), evidence)
