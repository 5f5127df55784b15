// On the browser's audio thread: it hands the microphone over in frames, and plays the frames that come back.

const FRAME = 1536; // 32 ms
const SPARE = 2; // frames that may wait; silence beyond them is dropped, so that a hitch leaves no lasting delay

registerProcessor(
  "duplex",
  class extends AudioWorkletProcessor {
    heard = new Int16Array(FRAME);
    filled = 0;
    waiting = [];
    played = 0;

    constructor() {
      super();
      this.port.onmessage = ({ data }) => {
        const frame = new Int16Array(data);
        if (this.waiting.length < SPARE || frame.some(Boolean)) this.waiting.push(frame);
      };
    }

    process([[input]], [[output]]) {
      for (let n = 0; n < output.length; n++) {
        this.heard[this.filled + n] = 32767 * Math.max(-1, Math.min(1, input?.[n] ?? 0));
        output[n] = (this.waiting[0]?.[this.played + n] ?? 0) / 32768;
      }
      if ((this.filled += output.length) === FRAME) {
        this.port.postMessage(this.heard.slice().buffer);
        this.filled = 0;
      }
      if (this.waiting.length && (this.played += output.length) === FRAME) {
        this.waiting.shift();
        this.played = 0;
      }
      return true;
    }
  },
);
