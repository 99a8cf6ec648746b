import os

import uvicorn
from ag_ui_langgraph import LangGraphAgent, add_langgraph_fastapi_endpoint
from agent import agent
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from langgraph.checkpoint.memory import InMemorySaver

# A graph can pause only if it has a checkpointer. Use a lasting one in production.
agent.checkpointer = InMemorySaver()

app = FastAPI()
app.add_middleware(
    CORSMiddleware, allow_origins=[os.environ["PAGE_ORIGIN"]], allow_methods=["POST"], allow_headers=["*"]
)
add_langgraph_fastapi_endpoint(app, LangGraphAgent(name="bank", graph=agent), "/agent")

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(os.environ["PORT"]))
