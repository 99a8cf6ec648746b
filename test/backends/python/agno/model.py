"""A scripted stand-in for a language model."""

import json
from collections.abc import AsyncIterator
from typing import NoReturn

from agno.models.base import Model
from agno.models.message import Message
from agno.models.response import ModelResponse

from bank import MODEL_ERROR, pieces, scripted_step


class ScriptedModel(Model):
    async def ainvoke_stream(self, messages: list[Message], **_: object) -> AsyncIterator[ModelResponse]:
        question, results = "", []
        for message in messages:
            if message.role == "user":
                question, results = message.get_content_string(), []
            elif message.role == "tool":
                results.append({"tool": message.tool_name, "output": message.content})

        step = scripted_step(question, results)
        for piece in pieces(step.text):
            yield ModelResponse(role="assistant", content=piece)
        if step.fail:
            raise RuntimeError(MODEL_ERROR)
        for call in step.calls:
            function = {"name": call.name, "arguments": json.dumps(call.args)}
            yield ModelResponse(tool_calls=[{"id": call.id, "type": "function", "function": function}])

    def _unused(self, *_: object, **__: object) -> NoReturn:
        raise NotImplementedError("The AG-UI interface only streams, asynchronously.")

    invoke = ainvoke = invoke_stream = _parse_provider_response = _parse_provider_response_delta = _unused


model = ScriptedModel(id="scripted")
