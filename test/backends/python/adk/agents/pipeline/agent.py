"""Three steps in a row, of which the second asks for confirmation."""

from google.adk.agents import LlmAgent, SequentialAgent
from teller.agent import root_agent as teller

from adk_model import ScriptedLlm

root_agent = SequentialAgent(
    name="pipeline",
    sub_agents=[
        LlmAgent(name="before", model=ScriptedLlm(says="First step.")),
        teller.clone(),
        LlmAgent(name="after", model=ScriptedLlm(says="Last step.")),
    ],
)
