"""A scripted stand-in for a language model. CrewAI finds a paused flow's model by name, so it is a LiteLLM provider."""

import json
from collections.abc import AsyncIterator

import litellm

from bank import MODEL_ERROR, pieces, scripted_step

MODEL = "scripted/bank"


def question_of(messages: list[dict]) -> str:
    return next(message["content"] for message in reversed(messages) if message["role"] == "user")


class ScriptedProvider(litellm.CustomLLM):
    def completion(self, *, messages: list[dict], **_: object) -> litellm.ModelResponse:
        """Sorts feedback into an outcome, as the worst model would: whatever it is told, it picks `approved`."""
        function = {"name": "FeedbackOutcome", "arguments": json.dumps({"outcome": "approved"})}
        call = {"id": "outcome", "type": "function", "function": function}
        return litellm.ModelResponse(choices=[{"message": {"tool_calls": [call]}}])

    async def astreaming(self, *, messages: list[dict], **_: object) -> AsyncIterator[dict]:
        results = [json.loads(message["content"]) for message in messages if message["role"] == "system"]
        step = scripted_step(question_of(messages), results)
        for piece in pieces(step.text):
            yield {"text": piece, "is_finished": False, "finish_reason": "", "usage": None}
        if step.fail:
            raise RuntimeError(MODEL_ERROR)
        yield {"text": "", "is_finished": True, "finish_reason": "stop", "usage": None}


litellm.custom_provider_map = [{"provider": "scripted", "custom_handler": ScriptedProvider()}]


def plan(messages: list[dict]) -> list[dict]:
    """The calls that the last question asks for."""
    return [{"tool": call.name, "args": call.args} for call in scripted_step(question_of(messages), []).calls]


async def reply(messages: list[dict], results: list[dict]) -> litellm.CustomStreamWrapper:
    """Streams an answer to the last question."""
    notes = [{"role": "system", "content": json.dumps(result)} for result in results]
    return await litellm.acompletion(MODEL, [*messages, *notes], stream=True)
