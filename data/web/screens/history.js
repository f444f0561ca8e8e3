// One's past hands, results and downloads.

import { h } from "../app/dom.js";
import { count } from "../app/format.js";
import { accepted, ask } from "../app/requests.js";
import { LineChart } from "../parts/chart.js";
import { download } from "../parts/download.js";
import { button, linkButton } from "../parts/forms.js";
import { column, columns, figures, heading, item, list, net, note, panel } from "../parts/layout.js";
import { Screen } from "./screen.js";

/** @import { PastHand } from "../protocol.js" */

/** @param {PastHand} past */
function listed({ hand, game, table, text, net: chips }) {
  const to = `${game === "video" ? "/casino/replay" : "/history"}/${hand}`;
  const replay = linkButton("Replay", to, { "aria-label": `Replay hand ${hand}` });
  return item(text, `Table ${table}`, net(chips), replay);
}

/** The running total, oldest first. @param {string} name @param {PastHand[]} hands */
function results(name, hands) {
  let total = 0;
  const stacks = hands.toReversed().map((hand) => {
    total += hand.net;
    return total;
  });
  return hands.length ? [{ name, stacks: [0, ...stacks] }] : [];
}

/** @param {"phh" | "tracker"} what */
async function save(what) {
  const reply = await ask(what);
  if (accepted(reply) && reply.answer) download(reply.answer.name, reply.answer.text);
}

export class HistoryScreen extends Screen {
  async load() {
    const [history, { answer: totals }] = await Promise.all([ask("history"), ask("figures")]);
    if (!history.answer) return this.refused(history);
    const { hands } = history.answer;
    const series = [
      ...results(
        "Wallet chips",
        hands.filter((hand) => !hand.practice),
      ),
      ...results(
        "Home, practice and tournament chips",
        hands.filter((hand) => hand.practice),
      ),
    ];
    const record = panel(
      "Your results",
      totals &&
        figures([
          ["Wallet hands", count(totals.hands)],
          ["Won", count(totals.wins)],
          ["Net", net(totals.net)],
        ]),
      hands.length > 0 && new LineChart("Your running total over the hands listed", series),
    );
    const files = panel(
      "Take them with you",
      note("PHH is an open format for hand histories. The other is the text that poker trackers import."),
      h(
        "div",
        { class: "buttons" },
        button("Download PHH", () => save("phh")),
        button("For a tracker", () => save("tracker")),
      ),
    );
    this.show(
      "History",
      heading("History"),
      columns(
        column(record, files),
        panel("Latest hands", list(hands.map(listed), "Your hands will be kept here.")),
      ),
    );
  }
}

customElements.define("history-screen", HistoryScreen);
