from ag_ui_crewai import CopilotKitState, add_crewai_flow_fastapi_endpoint, agui_feedback_provider, copilotkit_stream
from crewai.flow import Flow, HumanFeedbackResult, human_feedback, listen, router, start
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from model import MODEL, plan, reply  # Your model's name, and two calls to it.
from pydantic import Field

from bank import close_account, transfer_funds  # Your tools.

TOOLS = {"transfer_funds": transfer_funds, "close_account": close_account}


class BankState(CopilotKitState):
    calls: list[dict] = Field(default_factory=list)


class BankFlow(Flow[BankState]):
    @start()
    def read_request(self) -> None:
        self.state.calls = plan(self.state.messages)

    @router(read_request)
    def route(self) -> str:
        return "needs_approval" if self.state.calls else "needs_answer"

    @listen("needs_answer")
    async def answer(self) -> None:
        await self.say([])

    @listen("needs_approval")
    @human_feedback(
        message="Run these calls?",
        emit=["approved", "rejected"],
        llm=MODEL,
        provider=agui_feedback_provider,
    )
    def propose(self) -> dict:
        return {"calls": self.state.calls}  # The card shows this.

    @listen("approved")
    async def run_calls(self, feedback: HumanFeedbackResult) -> None:
        await self.say([TOOLS[call["tool"]](**call["args"]) for call in feedback.output["calls"]])

    async def say(self, results: list[dict]) -> None:
        response = await copilotkit_stream(await reply(self.state.messages, results))
        self.state.messages.append(response.choices[0].message)


app = FastAPI()
app.add_middleware(CORSMiddleware, allow_origin_regex=r"http://127\.0\.0\.1:\d+", allow_methods=["POST"])
add_crewai_flow_fastapi_endpoint(app, BankFlow(), "/agent")
