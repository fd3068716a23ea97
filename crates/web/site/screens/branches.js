// Editing a record's tree: a comment, and a branch that becomes the main line or goes.

/** @import { Kifu } from "../kifu.js" */
import { byId } from "../../../review/page/src/dom.js";
import { t } from "../../../review/page/src/words.js";
import tools from "./branch-tools.html";
import editor from "./comment.html";

/**
 * Puts up the buttons in place of `#branch-tools`, and gives their actions.
 * @type {(kifu: Kifu, changed: () => void) => Record<string, () => unknown>}
 */
export function mountBranchTools(kifu, changed) {
  byId("branch-tools").outerHTML = tools;
  byId("screen").insertAdjacentHTML("beforeend", editor);
  const field = /** @type {HTMLTextAreaElement} */ (byId("comment-text"));
  const dialog = /** @type {HTMLDialogElement} */ (byId("comment-editor"));
  const change = (/** @type {"promote" | "remove"} */ method) => {
    const path = JSON.stringify(kifu.path);
    kifu.edit((tree) => tree[method](path));
    changed();
  };
  return {
    "edit-comment"() {
      const path = JSON.stringify(kifu.path);
      byId("comment-title").textContent = t("comment-on", { move: kifu.point.notation ?? t("start") });
      field.value = kifu.point.comment;
      field.oninput = () => {
        const { value } = field;
        kifu.edit((tree) => tree.setComment(path, value));
      };
      dialog.onclose = changed;
      dialog.showModal();
    },
    "promote-branch": () => (!kifu.kept.isGame || confirm(t("branch-promote-ask"))) && change("promote"),
    "remove-branch": () => confirm(t("branch-remove-ask", { move: kifu.point.notation ?? "" })) && change("remove"),
  };
}

/** The moves of a main line that `isFixed` cannot be removed. @type {(kifu: Kifu, isFixed?: boolean) => void} */
export function drawBranchTools({ isInBranch, step, kept }, isFixed = kept.isGame) {
  byId("promote-branch").toggleAttribute("disabled", !isInBranch);
  byId("remove-branch").toggleAttribute("disabled", !step || (isFixed && !isInBranch));
}
