// Asking and telling the server, and answering when it asks back.

import { askText, confirm } from "./dialogs.js";
import { toast } from "./notices.js";
import { room } from "./room.js";

/** @import { Answers, Prompt, Reply } from "../protocol.js" */

/** The last command to be sent. @type {Promise<unknown>} */
let underWay = Promise.resolve();
/** What a form has gathered for its command's prompts. @type {string[]} */
let prepared = [];

/** @param {string} line @param {{ table?: number, turn?: number, answers?: string[] }} [options] */
export async function command(line, { table, turn, answers = [] } = {}) {
  prepared = answers;
  const reply = room.connection.send({ type: "command", line, table, turn });
  underWay = reply;
  await reply;
  answers.length = 0;
  return reply;
}

/**
 * Send commands in order, as far as the first refusal, which is shown.
 * @param {string | (string | false)[]} lines @param {number} [table]
 */
export async function act(lines, table) {
  for (const line of [lines].flat()) {
    if (line && !accepted(await command(line, { table }))) return false;
  }
  return true;
}

/** Show a refusal. @param {Reply} reply */
export function accepted(reply) {
  if (!reply.ok && reply.message) toast(reply.message, "bad");
  return reply.ok;
}

/**
 * @template {keyof Answers} W
 * @param {W} what @param {number} [number] @returns {Promise<Omit<Reply, "answer"> & { answer?: Answers[W] }>}
 */
export async function ask(what, number) {
  await underWay; // Or it would cancel a command that prompts.
  const reply = await room.connection.send({ type: "ask", what, number });
  return { ...reply, answer: /** @type {Answers[W] | undefined} */ (reply.answer) };
}

/** @param {Prompt} prompt */
async function answerTo({ text, secret, yes_or_no }) {
  if (prepared.length) return prepared.shift();
  if (yes_or_no) return (await confirm(text, "Yes")) ? "y" : "n";
  return askText(text.replace(/:\s*$/, ""), secret);
}

/** @param {Prompt} prompt */
export async function answerPrompt(prompt) {
  const text = await answerTo(prompt);
  // Any request but an answer cancels the command.
  room.connection.send(text === undefined ? { type: "ask", what: "games" } : { type: "answer", text });
}
