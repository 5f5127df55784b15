import { call, changeSetting } from "../api.js";
import { fill, h, setText } from "../dom.js";
import { explained } from "../explained.js";
import { icon } from "../icons.js";
import { follow, on, state } from "../live.js";
import { isSpeakingHere, toggleVoice } from "../voice.js";
import { action, button, confirm, empty, field, heading, iconButton, toast } from "../widgets.js";
import { clock, titled } from "../words.js";
import { details, dialogue } from "./exchange.js";
import { firstSteps } from "./first-steps.js";

const MAX_CHARACTERS = 8000;

// These outlive a visit to another view.
let unsent = "";
let silent = false;
let wasCleared = false;
on("forgotten", () => (wasCleared = true));

async function flag({ turn_id }) {
  if (!(await call("GET", "flag")).turn_ids.includes(turn_id))
    return toast("That turn is too old to record: the recorder holds only your last 12.", "bad");
  const [note, meant] = [0, 1].map(() => h("input", { maxlength: 4000, autocomplete: "off" }));
  meant.placeholder = "Pause the music";
  const content = [
    h("p", {}, "This keeps the turn, and those before it, on this machine. You can replay it under Failures."),
    field("What went wrong? (optional)", note),
    field("What should Jacky have done? It will learn that. (optional)", meant),
  ];
  while (await confirm({ title: "This went wrong", content, yes: "Record it", danger: false })) {
    try {
      await call("POST", "flag", { turn_id, note: note.value, meant: meant.value });
      return toast("Recorded under Failures.");
    } catch (refusal) {
      content[3] = h("p", { class: "notice bad", role: "alert" }, refusal.message); // and what was typed stays
    }
  }
}

function opinions(exchange) {
  const { turn_id, rating, flagged, direct, source } = exchange;
  const thumb = (name, label, value) =>
    iconButton(name, label, () => call("POST", "rate", { turn_id, rating: rating === value ? 0 : value }), {
      "aria-pressed": String(rating === value),
    });
  return [
    (direct || source === "idle_comment") && [thumb("up", "Good reply", 1), thumb("down", "Bad reply", -1)],
    state.owner &&
      direct &&
      (flagged
        ? h("a", { href: "#failures", "data-key": "flag" }, "Recorded")
        : button([icon("failures"), "This went wrong"], () => flag(exchange), { class: "plain", "data-key": "flag" })),
  ];
}

function drawn(exchange) {
  const { done, said, direct, source, transcript_id, interrupted, error, timeline, time, restart, stale } = exchange;
  if (restart) return h("p", { class: "notice restart" }, `${clock(time * 1000)} · ${restart}`);
  const notes = [
    clock(time * 1000),
    transcript_id && (exchange.speaker ? `spoken by ${exchange.speaker}` : "spoken"),
    done && !direct && (source.replaceAll("_", " ") || "unasked"),
    interrupted && "interrupted",
  ];
  return [
    dialogue(exchange),
    !done && !said && h("p", { class: "said waiting", "aria-hidden": "true" }, h("i"), h("i"), h("i")),
    error && h("p", { class: "notice bad" }, explained(error)),
    done &&
      Object.keys(timeline).length > 0 &&
      h(
        "div",
        { class: "after" },
        h("span", {}, notes.filter(Boolean).join(" · ")),
        !stale && opinions(exchange),
        details(exchange),
      ),
  ];
}

function transcript(signal) {
  const list = h("ol", { class: "exchanges", "aria-label": "Conversation" });
  const nothing = h("div");
  const announcer = h("p", { class: "unseen", role: "status" });
  const welcome = h("div");
  const scroller = h("div", { class: "transcript" }, welcome, nothing, list, announcer);
  const items = new Map();

  // The newest words stay in view, also as a phone's keyboard opens, unless the user has scrolled back.
  let below = 0;
  const stay = () => items.size && below < 80 && (scroller.scrollTop = scroller.scrollHeight);
  scroller.addEventListener(
    "scroll",
    () => (below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight),
  );
  new ResizeObserver(stay).observe(scroller);

  function update() {
    const keys = new Set(state.exchanges.map(({ key }) => key));
    for (const [key, item] of items) if (!keys.has(key) && items.delete(key)) item.remove();
    for (const exchange of state.exchanges) {
      if (!items.has(exchange.key)) items.set(exchange.key, list.appendChild(h("li", { class: "exchange" })));
      const item = items.get(exchange.key);
      if (item.exchange !== exchange) fill(item, drawn((item.exchange = exchange)));
    }
    wasCleared &&= !items.size;
    const [title, words] = wasCleared
      ? ["Forgotten", "Whenever Jacky forgets something, this conversation goes with it."]
      : [
          "Say hello",
          state.owner ? "What you say aloud appears here too." : "This chat and its memory are apart from all others.",
        ];
    fill(nothing, !items.size && !welcome.firstChild && empty("talk", title, words));
    if (!items.size) fill(announcer);
    stay();
  }

  if (state.owner) {
    const load = async () => (await call("GET", "settings?node=page")).settings.find(({ name }) => name === "set_up");
    const draw = ({ value }) => (fill(welcome, !value && firstSteps(signal)), update());
    follow({ load, draw, fail() {}, signal, events: "settings" });
  }
  on("chat exchange", update, signal);
  on(
    "exchange",
    ({ exchange: { done, said, error, held } }) => {
      if (done)
        setText(
          announcer,
          [held.length && "A sentence was held.", said && `Jacky: ${said}`, error].filter(Boolean).join(" "),
        );
    },
    signal,
  );
  update();
  return scroller;
}

/** The state pill, and the owner's switches for the microphone and the loudspeaker. */
function voice(signal) {
  const pill = h("p", { class: "activity", role: "status" });
  const switches = h("div", { class: "row" });
  let audio = {};

  function update() {
    const { audio: node, listener } = state.nodes;
    const working = [node, listener].every((each) => ["ready", "warning"].includes(each?.state));
    const hears = (isSpeakingHere() || (audio.microphone && audio.microphone !== "off")) && working;
    const faulty = node?.troubles.robot || /microphone/i.test(node?.troubles.devices ?? "");
    const busy = state.exchanges.filter(({ done }) => !done);
    const idle = audio.muted ? "muted" : hears && !faulty ? "listening" : "ready";
    const activity = !state.online
      ? "offline"
      : busy.some(({ said }) => said)
        ? "speaking"
        : busy.length
          ? "thinking"
          : idle;
    pill.dataset.activity = activity;
    setText(pill, titled(activity));
  }

  function draw(settings) {
    audio = Object.fromEntries(settings.map(({ name, value }) => [name, value]));
    const mute = () => changeSetting("audio", "muted", !audio.muted);
    const hush = () => ((silent = !silent), draw(settings));
    fill(
      switches,
      "muted" in audio && [
        iconButton(audio.muted ? "muted" : "microphone", "Mute the microphone", mute, {
          "aria-pressed": String(audio.muted),
        }),
        iconButton(silent ? "silent" : "aloud", "Answer typed messages silently", hush, {
          "aria-pressed": String(silent),
        }),
      ],
    );
    update();
  }

  if (state.owner) {
    const load = async () => (await call("GET", "settings?node=audio")).settings;
    follow({ load, draw, fail: () => draw([]), signal, events: "settings" });
  }
  on("chat exchange health online offline voice", update, signal);
  update();
  return [pill, switches];
}

function composer(signal) {
  const box = h("textarea", {
    "aria-label": "Message",
    placeholder: "Message Jacky",
    rows: 1,
    spellcheck: "false",
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: () => (unsent = box.value),
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    },
  });
  box.value = unsent;

  let sending;
  async function send(event) {
    event.preventDefault();
    const text = box.value;
    if (!text.trim()) return;
    if ([...text].length > MAX_CHARACTERS) return toast("A message can have at most 8,000 characters.", "bad");
    box.value = unsent = "";
    form.previousElementSibling.scrollTop = form.previousElementSibling.scrollHeight;
    try {
      await (sending = call("POST", "ask", { text, silent }));
    } catch (refusal) {
      box.value = unsent = [text, box.value].filter(Boolean).join("\n");
      toast(refusal.message, "bad");
    }
  }

  const halt = action(async () => {
    box.focus();
    await sending?.catch(() => {}); // or the stop could overtake the message
    await call("POST", "stop");
  });
  const stop = h(
    "button",
    { type: "button", class: "square", "aria-label": "Stop", title: "Stop (Esc)", onclick: halt },
    icon("stop"),
  );
  const here = iconButton("voice", "Talk on this device", toggleVoice);
  const submit = h("button", { class: "solid square", "aria-label": "Send", title: "Send (Enter)" }, icon("send"));
  const form = h("form", { class: "composer", onsubmit: send }, box, stop, state.owner && here, submit);
  const escape = ({ key }) => key === "Escape" && !document.querySelector("dialog") && (sending || !stop.hidden) && stop.click();
  document.addEventListener("keydown", escape, { signal });
  function update() {
    stop.hidden = state.exchanges.every(({ done }) => done);
    here.ariaPressed = String(isSpeakingHere());
    box.placeholder = isSpeakingHere() ? "Listening here" : "Message Jacky";
  }
  on("chat exchange voice", update, signal);
  update();
  return form;
}

export const talk = ({ signal }) => [heading("Talk", voice(signal)), transcript(signal), composer(signal)];
