"""A scripted stand-in for a language model."""

import base64
import hashlib
import json
from collections.abc import Iterator
from itertools import takewhile

from langchain_core.language_models.chat_models import BaseChatModel, generate_from_stream
from langchain_core.messages import AIMessageChunk, BaseMessage
from langchain_core.outputs import ChatGenerationChunk, ChatResult

from bank import MODEL_ERROR, pieces, scripted_step


def check_answered(messages: list[BaseMessage]) -> None:
    """Real providers refuse a history in which a call has no result."""
    called = {call["id"] for message in messages if message.type == "ai" for call in message.tool_calls}
    if unanswered := called - {message.tool_call_id for message in messages if message.type == "tool"}:
        raise ValueError(f"The calls {unanswered} have no result.")


def describe_files(question: BaseMessage) -> str:
    """Says which files came, by the hash of their bytes."""
    return " ".join(
        f"I got {block['mime_type']} {hashlib.sha256(base64.b64decode(block['base64'])).hexdigest()}."
        for block in question.content_blocks
        if "base64" in block
    )


def chunks_for(messages: list[BaseMessage]) -> Iterator[AIMessageChunk]:
    check_answered(messages)
    question = next(message for message in reversed(messages) if message.type == "human")
    results = list(takewhile(lambda message: message.type == "tool", reversed(messages)))[::-1]
    step = scripted_step(question.text, [{"tool": result.name, "output": result.content} for result in results])

    if question.text.lower().startswith("think"):
        yield AIMessageChunk([{"type": "reasoning", "reasoning": "Let me think."}])
    for piece in pieces(describe_files(question) or step.text):
        yield AIMessageChunk(piece)
    if step.fail:
        raise RuntimeError(MODEL_ERROR)
    for index, call in enumerate(step.calls):
        yield AIMessageChunk("", tool_call_chunks=[{"index": index, "id": call.id, "name": call.name, "args": ""}])
        for piece in pieces(json.dumps(call.args)):
            yield AIMessageChunk("", tool_call_chunks=[{"index": index, "args": piece}])


class ScriptedModel(BaseChatModel):
    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, *_tools: object, **_options: object) -> "ScriptedModel":
        return self

    def _stream(self, messages: list[BaseMessage], *_: object, **_options: object) -> Iterator[ChatGenerationChunk]:
        return (ChatGenerationChunk(message=chunk) for chunk in chunks_for(messages))

    def _generate(self, messages: list[BaseMessage], *_: object, **_options: object) -> ChatResult:
        return generate_from_stream(self._stream(messages))


model = ScriptedModel()
