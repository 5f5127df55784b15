// This device as Jacky's microphone and loudspeaker. It stays on from view to view.

import { socket } from "./api.js";
import { emit, on } from "./live.js";
import { ticket } from "./tickets.js";
import { toast } from "./widgets.js";

const REFUSALS = {
  NotAllowedError: "The browser does not let this page use the microphone. Allow it beside the address.",
  NotFoundError: "This device has no microphone.",
  NotReadableError: "Another program has the microphone.",
};
const ENDINGS = {
  4404: "Jacky's own sound is switched off or is a robot's, so it cannot listen here.",
  4409: "Another device has taken over the voice.",
};
const MAX_UNSENT = 100000; // bytes: a second of sound

let end = null;

export const isSpeakingHere = () => Boolean(end);

export async function toggleVoice() {
  if (end) return end();
  const context = new AudioContext({ sampleRate: 48000, latencyHint: "interactive" });
  let stream;
  try {
    await context.audioWorklet.addModule(`/${ticket}/static/duplex.js`);
    stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true, channelCount: 1 } });
  } catch (error) {
    context.close();
    throw new Error(REFUSALS[error.name] ?? `The microphone cannot be opened. ${error.message}`);
  }
  const duplex = new AudioWorkletNode(context, "duplex", { outputChannelCount: [1] });
  const line = Object.assign(socket("voice"), { binaryType: "arraybuffer" });
  const awake = navigator.wakeLock?.request().catch(() => null); // a dark screen would close the microphone
  end = () => {
    end = line.onclose = null;
    line.close();
    context.close();
    for (const track of stream.getTracks()) track.stop();
    awake?.then((lock) => lock?.release());
    emit("voice");
  };
  context.createMediaStreamSource(stream).connect(duplex).connect(context.destination);
  duplex.port.onmessage = ({ data }) =>
    line.readyState === WebSocket.OPEN && line.bufferedAmount < MAX_UNSENT && line.send(data);
  line.onmessage = ({ data }) => duplex.port.postMessage(data, [data]);
  line.onclose = ({ code }) => (end(), toast(ENDINGS[code] ?? "The voice was cut off. Jacky no longer hears you here.", "bad"));
  stream.getTracks()[0].onended = () => end?.();
  emit("voice");
}

on("revoked", () => end?.());
