// Numbers, times and names as people read them.

export const count = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export const listed = (names) => new Intl.ListFormat("en").format(names);

export const titled = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

export const clock = (time) => new Date(time).toLocaleTimeString(undefined, { timeStyle: "short" });

export const day = (time) => new Date(time).toLocaleDateString(undefined, { month: "short", day: "numeric" });

export const moment = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Memory calls whoever talks to it "user". */
export const person = (name) => (name === "user" ? "You" : name);
