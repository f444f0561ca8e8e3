// The way in: log in, sign up, or come by invite with only a nickname.

import { fill, h } from "../app/dom.js";
import { room } from "../app/room.js";
import { keep } from "../app/storage.js";
import { button, field, form } from "../parts/forms.js";
import { note } from "../parts/layout.js";
import { Screen } from "./screen.js";

/** @import { Request } from "../protocol.js" */
/** @typedef {"guest" | "login" | "signup"} Way */

const AS_TYPED = { autocapitalize: "none", spellcheck: "false" };

export class DoorScreen extends Screen {
  #code;
  #ways = h("div", { class: "segments" });
  #form = h("div");
  #problem = h("p", { class: "problem", role: "alert" });

  /** @param {string} code of the invite that was followed, if any */
  constructor(code) {
    super();
    this.#code = code;
  }

  open() {
    const name = h("h1", {}, room.name);
    const about = this.#code ? "A seat is waiting for you." : "Poker with friends, for play money.";
    const fan = h("img", { src: "art/fan.svg", alt: "", width: 300, height: 170 });
    this.show(
      "",
      h("div", { class: "door-sign" }, fan, name, h("p", {}, about)),
      h("div", { class: "panel stack" }, this.#ways, this.#problem, this.#form),
    );
    this.on("hello", () => fill(name, room.name));
    this.#choose(this.#code ? "guest" : "login");
    this.#problem.textContent = room.connection.farewell;
  }

  /** @param {Way} chosen */
  #choose(chosen) {
    /** @param {Way} way @param {string} label */
    const tab = (way, label) =>
      button(label, () => this.#choose(way), { "aria-pressed": String(way === chosen) });
    const accounts = [tab("login", "Log in"), tab("signup", "Sign up")];
    fill(
      this.#ways,
      this.#code ? [tab("guest", "Guest"), ...accounts] : [...accounts, tab("guest", "Use a code")],
    );
    this.#problem.textContent = "";
    this.#form.replaceChildren(chosen === "guest" ? this.#guestForm() : this.#accountForm(chosen));
    this.#form.querySelector("input")?.focus();
  }

  /** @param {"login" | "signup"} type */
  #accountForm(type) {
    const name = h("input", { name: "username", autocomplete: "username", required: true, ...AS_TYPED });
    const autocomplete = type === "login" ? "current-password" : "new-password";
    const password = h("input", { name: "password", type: "password", autocomplete, required: true });
    return form(
      () => this.#enter({ type, name: name.value.trim(), password: password.value }),
      {},
      field("Name", name),
      field("Password", password),
      h("button", { class: "primary" }, type === "login" ? "Come in" : "Create account"),
    );
  }

  #guestForm() {
    const invited = Boolean(this.#code);
    const code = h("input", { value: this.#code, required: true, autocomplete: "off", ...AS_TYPED });
    const name = h("input", { name: "nickname", autocomplete: "nickname", required: invited, ...AS_TYPED });
    const nickname = () => name.value.trim().replace(/\s+/g, "_");
    const respelt = note("");
    respelt.role = "status";
    respelt.hidden = true;
    name.addEventListener("input", () => {
      respelt.hidden = nickname() === name.value.trim();
      respelt.textContent = `Names have no spaces, so you will be ${nickname()}.`;
    });
    return form(
      () => this.#enter({ type: "guest", code: code.value.trim(), name: nickname() }),
      {},
      !invited && field("Invite code, or your personal code", code),
      field(invited ? "Nickname" : "Nickname, if you are new", name),
      respelt,
      h("button", { class: "primary" }, "Take a seat"),
    );
  }

  /** @param {Request} request */
  async #enter(request) {
    this.#problem.textContent = "";
    if (request.type === "guest") keep("invite", request.code);
    const reply = await room.connection.enter(request);
    if (!reply.ok) this.#problem.textContent = reply.message ?? "";
  }
}

customElements.define("door-screen", DoorScreen);
