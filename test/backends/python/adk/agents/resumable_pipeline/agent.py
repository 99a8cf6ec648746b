from google.adk.apps import App, ResumabilityConfig
from pipeline.agent import root_agent

app = App(name="resumable_pipeline", root_agent=root_agent, resumability_config=ResumabilityConfig(is_resumable=True))
