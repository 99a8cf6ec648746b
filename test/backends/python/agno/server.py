from agno.agent import Agent
from agno.db.in_memory import InMemoryDb
from agno.os.interfaces.agui import AGUI
from agno.tools import tool
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from model import model  # Your model.

from bank import close_account, transfer_funds  # Your tools.

agent = Agent(
    model=model,
    tools=[tool(requires_confirmation=True)(function) for function in (transfer_funds, close_account)],
    db=InMemoryDb(),  # A paused run waits here. Use a real database in production.
    add_history_to_context=True,
    telemetry=False,
)

app = FastAPI()
app.add_middleware(CORSMiddleware, allow_origin_regex=r"http://127\.0\.0\.1:\d+", allow_methods=["POST"])
app.include_router(AGUI(agent=agent).get_router())
