"""A scripted stand-in for a language model, as a chat client."""

import json
from collections.abc import AsyncIterator, Sequence

from agent_framework import (
    BaseChatClient,
    ChatMiddlewareLayer,
    ChatResponseUpdate,
    Content,
    FunctionInvocationLayer,
    Message,
)

from bank import MODEL_ERROR, pieces, scripted_step


async def stream(messages: Sequence[Message]) -> AsyncIterator[ChatResponseUpdate]:
    question, results, names = "", [], {}
    for message in messages:
        if message.role == "user" and message.text:
            question, results = message.text, []
        for content in message.contents:
            if content.type == "function_call":
                names[content.call_id] = content.name
            elif content.type == "function_result":
                results.append({"tool": names.get(content.call_id), "output": content.result})

    step = scripted_step(question, results)
    for piece in pieces(step.text):
        yield ChatResponseUpdate(role="assistant", contents=[Content.from_text(piece)])
    if step.fail:
        raise RuntimeError(MODEL_ERROR)
    for call in step.calls:
        content = Content.from_function_call(call.id, call.name, arguments=json.dumps(call.args))
        yield ChatResponseUpdate(role="assistant", contents=[content])


class ScriptedClient(FunctionInvocationLayer, ChatMiddlewareLayer, BaseChatClient):
    def _inner_get_response(self, *, messages: Sequence[Message], **_: object):
        return self._build_response_stream(stream(messages))


client = ScriptedClient()
