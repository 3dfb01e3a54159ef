// How things look, and the account.
/** @import { Choice, Settings } from "../protocol.js" */
import { confirmed, prompt } from "../dialogs.js";
import { run } from "../socket.js";
import { store } from "../store.js";
import { box, card, chips, listCard, present, sheet } from "../widgets.js";
import { catalogue, say } from "../words.js";
import { enterCode } from "./rows.js";

export function SettingsPage() {
  const { session, latest } = store;
  if (!session) return null;
  const auto = { word: "auto", name: say("setting_auto") };
  const switched = [
    { word: "on", name: say("setting_on") },
    { word: "off", name: say("setting_off") },
  ];
  /** @type {(name: keyof Settings, label: string, choices: Choice[]) => ReturnType<typeof chips>} */
  const setting = (name, label, choices) =>
    chips(label, choices, session.settings[name], (word) => run(`set ${name} ${word}`));
  const remove = prompt(
    say("delete_account"),
    say("delete_warning", { name: session.name }),
    (name) => run(`delete ${name}`),
  );
  /** @type {import("../widgets.js").Row[]} */
  const account = present([
    {
      name: say("name"),
      value: session.name,
      effect: prompt(say("rename"), say("name_rules"), (name) => run(`name ${name}`)),
    },
    { name: say("enter_a_code"), detail: say("code_in_browser"), effect: enterCode() },
    !session.guest && {
      name: say("link_another_key"),
      detail: say("link_about"),
      effect: /** @type {const} */ ("link"),
    },
    !session.guest && {
      name: say("recovery_code"),
      detail: say("recovery_in_browser"),
      effect: confirmed(say("confirm_recovery"), "recovery"),
    },
    {
      name: say("download_data"),
      detail: say("download_about"),
      effect: /** @type {const} */ ("download"),
    },
    !session.guest && { name: say("delete_account"), detail: say("delete_about"), effect: remove },
  ]);
  const keys = (latest.keys?.keys ?? []).map(({ fingerprint, added, current }) => ({
    name: fingerprint.startsWith("browser:") ? say("a_browser") : say("an_ssh_key"),
    detail: fingerprint,
    value: current ? say("key_in_use") : say("key_added", { day: added }),
    effect: current ? undefined : confirmed(say("confirm_remove_key"), `unlink ${fingerprint}`),
  }));
  const blocked = (latest.blocked?.names ?? []).map((name) => ({
    name,
    value: say("unblock"),
    effect: async () => (await run(`unblock ${name}`)) && run("block"),
  }));
  return sheet(
    say("settings"),
    session.guest ? say("cookies_are_off") : "",
    card(
      say("heading_display"),
      box(
        "form",
        setting("language", say("setting_language"), [auto, ...catalogue.languages]),
        setting("theme", say("setting_theme"), [
          auto,
          { word: "dark", name: say("theme_dark") },
          { word: "light", name: say("theme_light") },
          { word: "colour-blind", name: say("theme_colour_blind") },
        ]),
        setting("motion", say("setting_motion"), switched),
        setting("confirm", say("setting_confirm"), switched),
        setting("strangers", say("setting_strangers"), [
          { word: "on", name: say("strangers_on") },
          { word: "off", name: say("strangers_off") },
        ]),
      ),
    ),
    listCard(say("heading_account"), account),
    listCard(say("heading_keys"), keys),
    listCard(say("heading_blocked"), blocked),
  );
}
