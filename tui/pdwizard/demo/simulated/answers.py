"""What a simulated model says. Every answer in words tells that no model ran."""

import uuid

from . import rules
from .serving import Document, completion, tokens_of

_LAUNCH_QUESTION = "capital of France"
_NOTICE = "(Simulated: no model ran.)"
_MOST_TOKENS = 8192


def answer(model: str, request: Document) -> Document:
    """Any question but the launch's is reasoned about first, unless the request says not to."""
    messages = request.get("messages") or [{}]
    question, images = _parts(messages[-1])
    reply = completion(model)
    choice = reply["choices"][0]
    if images or _LAUNCH_QUESTION not in question:
        choice["message"]["content"] = _content(request, question, images)
        if (request.get("chat_template_kwargs") or {}).get("enable_thinking", True):
            turn = sum(message.get("role") == "user" for message in messages)
            reasoning = f"Simulated reasoning: this is question {turn}, and it has {len(question)} characters."
            choice["message"]["reasoning_content"] = reasoning
    tokens = _apply_limits(choice, request)
    if request.get("tools") and messages[-1].get("role") == "user":
        _call_tool(choice, request["tools"][0]["function"], question)

    prompt = sum(len(tokens_of(_parts(message)[0])) for message in messages)
    reply["usage"] = {"prompt_tokens": prompt, "completion_tokens": tokens, "total_tokens": prompt + tokens}
    return reply


def _parts(message: Document) -> tuple[str, list[str]]:
    """Its text, and the URLs of its images."""
    content = message.get("content") or ""
    if isinstance(content, str):
        return content, []
    text = " ".join(part.get("text", "") for part in content)
    return text, [part["image_url"]["url"] for part in content if part.get("type") == "image_url"]


def _content(request: Document, question: str, images: list[str]) -> str:
    if form := (request.get("response_format") or {}).get("json_schema"):
        return rules.filled(form["schema"], question)
    if images:
        seen = rules.halves(images[0]) if "two halves" in question else None
        return f"{seen or 'An image arrived, but I cannot see it.'} {_NOTICE}"
    conversation = " ".join(_parts(message)[0] for message in request.get("messages") or ())
    return f"{rules.solve(conversation) or 'Paris is the only answer that I have.'} {_NOTICE}"


def _apply_limits(choice: Document, request: Document) -> int:
    """Returns the tokens that are left."""
    message = choice["message"]
    for word in request.get("stop") or ():
        message["content"] = message["content"].partition(word)[0]
    thoughts = tokens_of(message.get("reasoning_content", ""))
    tokens = thoughts + tokens_of(message["content"])
    most = min(request.get("max_completion_tokens") or request.get("max_tokens") or _MOST_TOKENS, _MOST_TOKENS)
    if request.get("ignore_eos"):
        tokens += [" simulated"] * (most + 1 - len(tokens))
    if most < len(tokens):
        tokens = tokens[:most]
        choice["finish_reason"] = "length"
    message["reasoning_content"] = "".join(tokens[: len(thoughts)]) or None
    message["content"] = "".join(tokens[len(thoughts) :]) or None
    return len(tokens)


def _call_tool(choice: Document, tool: Document, question: str) -> None:
    function = {"name": tool["name"], "arguments": rules.filled(tool.get("parameters", {}), question)}
    call = {"id": f"call_{uuid.uuid4().hex[:24]}", "index": 0, "type": "function", "function": function}
    choice["message"] |= {"content": None, "tool_calls": [call]}
    choice["finish_reason"] = "tool_calls"
