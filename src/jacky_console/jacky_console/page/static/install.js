// Lets a phone put the page on its home screen. The manifest is no file: a browser would fetch that again, key and all.

import { h } from "./dom.js";

const SIZE = 512;

export async function offerInstall() {
  const start = location.origin + location.pathname;
  const picture = document.querySelector("#brand img");
  await picture.decode();
  const canvas = h("canvas", { width: SIZE, height: SIZE });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#f7f6f2";
  pen.fillRect(0, 0, SIZE, SIZE);
  pen.drawImage(picture, SIZE / 5, SIZE / 5, SIZE * 0.6, SIZE * 0.6);
  const src = canvas.toDataURL();
  const manifest = {
    name: "Jacky",
    id: start,
    start_url: start,
    scope: `${location.origin}/`,
    display: "standalone",
    background_color: "#f7f6f2",
    icons: [{ src, sizes: `${SIZE}x${SIZE}`, type: "image/png", purpose: "any maskable" }],
  };
  document.head.append(
    h("link", { rel: "manifest", href: `data:application/manifest+json,${encodeURIComponent(JSON.stringify(manifest))}` }),
    h("link", { rel: "apple-touch-icon", href: src }),
  );
}
