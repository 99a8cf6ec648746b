"""A scripted stand-in for a reasoning model. Like a real one, it wants its signed reasoning back."""

import json
from collections.abc import AsyncIterator

from pydantic_ai import ModelMessage, ModelResponse, ThinkingPart, ToolReturnPart, UserPromptPart
from pydantic_ai.models.function import AgentInfo, DeltaThinkingPart, DeltaToolCall, FunctionModel

from bank import MODEL_ERROR, pieces, scripted_step

SIGNATURE = "scripted-signature"


def check_signatures(messages: list[ModelMessage]) -> None:
    responses = [message for message in messages if isinstance(message, ModelResponse)]
    signatures = [part.signature for each in responses for part in each.parts if isinstance(part, ThinkingPart)]
    if any(response.tool_calls for response in responses) and SIGNATURE not in signatures:
        raise ValueError("A tool call came back without its signed reasoning.")


async def stream(messages: list[ModelMessage], _: AgentInfo) -> AsyncIterator[str | dict]:
    check_signatures(messages)
    question, results = "", []
    for part in (part for message in messages for part in message.parts):
        if isinstance(part, UserPromptPart):
            question, results = str(part.content), []
        elif isinstance(part, ToolReturnPart):
            results.append({"tool": part.tool_name, "output": part.content})

    step = scripted_step(question, results)
    if step.calls:
        yield {0: DeltaThinkingPart(content="This needs a tool.", signature=SIGNATURE)}
    for piece in pieces(step.text):
        yield piece
    if step.fail:
        raise RuntimeError(MODEL_ERROR)
    for index, call in enumerate(step.calls, start=1):
        yield {index: DeltaToolCall(call.name, json.dumps(call.args), tool_call_id=call.id)}


model = FunctionModel(stream_function=stream)
