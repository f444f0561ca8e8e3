import { accepted, ask } from "../app/requests.js";
import { download } from "./download.js";

/** Ask for a file of one's hands, and have the browser save it. @param {"phh" | "tracker" | "video_log"} what */
export async function save(what) {
  const reply = await ask(what);
  if (accepted(reply) && reply.answer) download(reply.answer.name, reply.answer.text);
}
