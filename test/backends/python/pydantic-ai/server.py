from model import model  # Your model.
from pydantic_ai import Agent, ApprovalRequired, DeferredToolRequests, ModelRetry, RunContext
from pydantic_ai.ui.ag_ui import AGUIAdapter
from pydantic_ai.ui.vercel_ai import VercelAIAdapter
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import bank  # Your tools.

agent = Agent(model, output_type=[str, DeferredToolRequests])
agent.tool_plain(bank.close_account, requires_approval=True)


@agent.tool
def transfer_funds(context: RunContext, amount: float, recipient: str) -> dict:
    """Transfers money to a recipient."""
    if amount >= 100 and not context.tool_call_approved:
        raise ApprovalRequired
    try:
        return bank.transfer_funds(amount, recipient)
    except ValueError as error:
        raise ModelRetry(str(error)) from error


async def ag_ui(request: Request) -> Response:
    return await AGUIAdapter.dispatch_request(request, agent=agent)


async def ai_sdk(request: Request) -> Response:
    return await VercelAIAdapter.dispatch_request(request, agent=agent, sdk_version=6)


app = Starlette(routes=[Route("/agent", ag_ui, methods=["POST"]), Route("/api/chat", ai_sdk, methods=["POST"])])
app.add_middleware(CORSMiddleware, allow_origin_regex=r"http://127\.0\.0\.1:\d+", allow_methods=["POST"])
