// Answering the deal that is on offer in a tournament.

import { act } from "../app/requests.js";
import { room } from "../app/room.js";
import { button } from "./forms.js";

/** None unless a deal is on offer. @param {number} tournament @param {number} [table] one's own */
export function dealAnswers(tournament, table) {
  const offer = room.deals.get(tournament);
  if (!offer) return [];
  const decline = () => act("chop no", table);
  if (offer.agreed.has(room.me?.name ?? "")) return [button("Withdraw from the deal", decline)];
  return [
    button("Accept the deal", () => act("chop", table), { class: "primary" }),
    button("Decline the deal", decline),
  ];
}
