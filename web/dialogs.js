// Boxes over the page: questions, prompts, menus, and text to pass on.
/** @import { ComponentChildren } from "./vendor/preact.js" */
/** @import { Absent, Action, Effect } from "./widgets.js" */
import { change, store } from "./store.js";
import { h } from "./vendor/preact.js";
import { box, buttons, control, field, list, perform, present, remark } from "./widgets.js";
import { capitalised, say } from "./words.js";

const close = () => change({ dialog: undefined });

/**
 * @param {string} title
 * @param {() => ComponentChildren} body
 */
export const show = (title, body) => change({ dialog: { title, body }, toast: undefined });

/**
 * @param {Effect} effect
 * @returns {Effect}
 */
const closing = (effect) => () => {
  close();
  perform(effect);
};

/**
 * @param {string} question
 * @param {Effect} effect
 * @returns {Effect}
 */
export const confirmed = (question, effect) => () =>
  show(say("are_you_sure"), () => [
    h("p", null, question),
    buttons(
      { name: say("key_yes"), effect: closing(effect), isMain: true },
      { name: say("key_no"), effect: close },
    ),
  ]);

/**
 * It stays open until `submit` says that the text was taken.
 * @param {string} title
 * @param {string} about
 * @param {(text: string) => unknown} submit
 * @returns {Effect}
 */
export const prompt = (title, about, submit) => () => {
  /** @param {string} text */
  const take = async (text) => {
    const own = store.dialog;
    if ((await submit(text)) && store.dialog === own) close();
  };
  show(title, () => [remark(about), field(title, say("key_send"), take, 16_000)]);
};

/**
 * @param {string} title
 * @param {(Action & { detail?: string } | Absent)[]} actions
 * @returns {Effect}
 */
export const menu = (title, actions) => () =>
  show(title, () =>
    list(
      present(actions).map(({ name, detail, effect }) => ({
        name: capitalised(name),
        detail,
        effect: closing(effect),
      })),
    ),
  );

/** @param {string} text */
export function copyable(text) {
  /** @param {MouseEvent & { currentTarget: HTMLElement }} event */
  const onClick = async ({ currentTarget: button }) => {
    getSelection()?.selectAllChildren(button.previousElementSibling ?? button);
    // Only a page with TLS has the clipboard. Elsewhere the selection has to do.
    await navigator.clipboard?.writeText(text);
    if (navigator.clipboard) button.textContent = say("copied");
  };
  return box(
    "copyable",
    h("code", null, text),
    h("button", { type: "button", class: "button", onClick }, say("copy")),
  );
}

/** @param {string} words */
export const sshCommand = (words) => `${store.session?.ssh} ${words}`;

/**
 * @param {string} code
 * @returns {Effect}
 */
export const invitation = (code) => () => {
  const url = `${store.session?.url ?? location.origin}/join/${code}`;
  const share = () => navigator.share({ url }).catch(() => {});
  show(say("invite_a_friend"), () => [
    remark(say("send_link_or_command")),
    copyable(url),
    copyable(sshCommand(`join ${code}`)),
    buttons("share" in navigator && { name: say("share_title"), effect: share, isMain: true }),
  ]);
};

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {HTMLDialogElement | null} element */
function openModal(element) {
  queueMicrotask(() => element?.isConnected && !element.open && element.showModal());
}

export function Dialog() {
  const { dialog, toast } = store;
  if (!dialog) return null;
  /** @param {MouseEvent} event */
  const onClick = (event) => event.target === event.currentTarget && close();
  return h(
    "dialog",
    {
      key: dialog.title,
      ref: openModal,
      onClose: close,
      onClick,
      "aria-labelledby": "dialog-title",
    },
    box(
      "inside",
      h("h2", { id: "dialog-title" }, dialog.title),
      dialog.body(),
      toast?.isError && h("p", { class: "error", role: "alert" }, toast.text),
      control(close, { class: "close", "aria-label": say("key_close") }, "×"),
    ),
  );
}
