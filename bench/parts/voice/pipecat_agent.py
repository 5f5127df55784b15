"""The peer: Pipecat's stock pipeline with its defaults, on the same model files. It runs in Pipecat's own environment.

Usage: voice_pipecat.py WHISPER_FOLDER PIPER_FILE MODEL. It prints a JSON line for each thing heard and remembered.
MODEL is JSON: a `reply` to give at once, or a server's `url` with the `messages` to start from and its `options`.
"""

import asyncio
import json
import sys
import time
from pathlib import Path

from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import LLMContextFrame, LLMFullResponseEndFrame, LLMFullResponseStartFrame, LLMTextFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.local.audio import LocalAudioTransport, LocalAudioTransportParams
from pipecat.workers.runner import WorkerRunner


def note(kind, text=""):
    print(json.dumps({"kind": kind, "text": text, "time": time.time()}), flush=True)


class InstantReply(FrameProcessor):
    def __init__(self, reply):
        super().__init__()
        self._reply = reply

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if not isinstance(frame, LLMContextFrame):
            await self.push_frame(frame, direction)
            return
        if (latest := frame.context.messages[-1])["role"] == "user":
            note("heard", latest["content"])
        for part in (LLMFullResponseStartFrame(), LLMTextFrame(self._reply), LLMFullResponseEndFrame()):
            await self.push_frame(part)


def answering(model):
    if "reply" in model:
        return InstantReply(model["reply"])
    chosen = OpenAILLMService.Settings(model="local", **model["options"])
    return OpenAILLMService(base_url=model["url"], api_key="none", settings=chosen)


async def main(whisper, piper, model):
    transport = LocalAudioTransport(LocalAudioTransportParams(audio_in_enabled=True, audio_out_enabled=True))
    hearing = WhisperSTTService(device="cpu", compute_type="int8", settings=WhisperSTTService.Settings(model=whisper))
    voice = PiperTTSService(download_dir=Path(piper).parent, settings=PiperTTSService.Settings(voice=Path(piper).stem))
    turns = LLMContextAggregatorPair(
        LLMContext(model.get("messages")), user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    )
    stages = [
        transport.input(),
        hearing,
        turns.user(),
        answering(model),
        voice,
        transport.output(),
        turns.assistant(),
    ]
    worker = PipelineWorker(Pipeline(stages), idle_timeout_secs=None)
    worker.add_event_handler("on_pipeline_started", lambda *_: note("ready"))
    turns.assistant().add_event_handler("on_assistant_turn_stopped", lambda _, turn: note("kept", turn.content or ""))
    runner = WorkerRunner(handle_sigterm=True)
    await runner.add_workers(worker)
    await runner.run()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:3], json.loads(sys.argv[3])))
