"""A scripted stand-in for a language model, for ADK's own server and for its AG-UI middleware."""

from base64 import b64decode
from collections.abc import AsyncGenerator
from hashlib import sha256

from google.adk.models import BaseLlm, LlmRequest, LlmResponse
from google.genai import types

from bank import MODEL_ERROR, Step, pieces, scripted_step

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=="
REPORT = [
    {"text": "Let me add that up."},
    {"executable_code": {"language": "PYTHON", "code": "print(2 * 3)"}},
    {"code_execution_result": {"outcome": "OUTCOME_OK", "output": "6\n"}},
    {"inline_data": {"mime_type": "image/png", "display_name": "chart.png", "data": b64decode(PIXEL)}},
    {"inline_data": {"mime_type": "application/octet-stream", "data": b"\xfb\xff\xfe"}},
    {"file_data": {"mime_type": "application/pdf", "file_uri": "gs://reports/fees.pdf"}},
]
GROUNDING = {"grounding_chunks": [{"web": {"uri": "https://example.com/fees", "title": "Fees"}}]}


def reply(parts: list[dict], **fields: object) -> LlmResponse:
    return LlmResponse(content=types.Content(role="model", parts=parts), **fields)


def step_for(contents: list[types.Content], user_text: str) -> Step:
    parts = [part for content in contents for part in content.parts or []]
    if not user_text or user_text.lower().startswith("describe"):
        files = [part.inline_data for part in parts if part.inline_data]
        return Step("Files: " + ", ".join(f"{file.mime_type} {sha256(file.data).hexdigest()}" for file in files))
    responses = [part.function_response for part in contents[-1].parts if part.function_response]
    return scripted_step(user_text, [{"tool": each.name, "output": each.response} for each in responses])


def last_question(contents: list[types.Content]) -> str:
    """What the person said last. ADK passes on what other agents said in the same role, as context."""
    for content in reversed(contents):
        text = "".join(part.text or "" for part in content.parts)
        is_result = any(part.function_response for part in content.parts)
        if content.role == "user" and not is_result and not text.startswith("For context:"):
            return text
    return ""


class ScriptedLlm(BaseLlm):
    model: str = "scripted"
    says: str = ""
    """Where this is set, it is all that the model ever says."""

    async def generate_content_async(self, request: LlmRequest, stream: bool = False) -> AsyncGenerator[LlmResponse]:
        user_text = last_question(request.contents)
        if user_text.lower().startswith("report"):
            yield reply(REPORT, grounding_metadata=GROUNDING)
            return
        step = Step(self.says) if self.says else step_for(request.contents, user_text)
        for text in pieces(step.text) if stream else []:
            yield reply([{"text": text}], partial=True)
        if step.fail:
            raise RuntimeError(MODEL_ERROR)
        yield reply([{"text": step.text}, *({"function_call": {"name": c.name, "args": c.args}} for c in step.calls)])


model = ScriptedLlm()
