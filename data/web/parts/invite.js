// An invite: its link, its code and a QR code.

import { h, svg } from "../app/dom.js";
import { toast } from "../app/notices.js";
import { button, field } from "./forms.js";

/** @import { Invite } from "../protocol.js" */

const QUIET_ZONE = 4;
const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

function localWarning() {
  return h(
    "p",
    { class: "invite-warning", role: "note" },
    h("b", {}, "This link works only on this computer. "),
    "For friends on your network, start the server with ",
    h("code", {}, "--host 0.0.0.0"),
    " and open this page by the computer's network address. For friends elsewhere, set ",
    h("code", {}, "server.public_url"),
    " as docs/web.md shows.",
  );
}

/** @param {string[]} rows */
function qrCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "QR code of the invite link" },
    svg("path", { d: runs.join("") }),
  );
}

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.select();
  try {
    // Browsers have the clipboard API only over HTTPS, and a home network has none.
    if (isSecureContext) await navigator.clipboard.writeText(input.value);
    else if (!document.execCommand("copy")) throw new Error("refused");
    toast("The link is copied.");
  } catch {
    toast("The browser won't copy it. The link is selected, for you to copy.", "bad");
  }
}

/** @param {Invite} invite */
export function invitePanel({ link, code, qr }) {
  const input = h("input", { readonly: true, value: link });
  input.addEventListener("focus", () => input.select());
  return h(
    "section",
    { class: "green-panel invite" },
    THIS_COMPUTER.test(new URL(link).hostname) && localWarning(),
    h(
      "div",
      { class: "stack" },
      h("h2", {}, "Invite your friends"),
      h("p", {}, "They need only a nickname."),
      field("Invite link", input),
      button("Copy link", () => copy(input), { class: "primary" }),
      h("p", {}, "By telnet or SSH, the code is ", h("code", {}, code)),
    ),
    qrCode(qr),
  );
}
