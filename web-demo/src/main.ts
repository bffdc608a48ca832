// Wires the page's controls to the playground, and plays the first example.
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/panels.css";
import "./styles/code.css";
import { readDropped, readPicked } from "./own-files.js";
import { Playground } from "./playground.js";
import { folderPicker } from "./save.js";
import { find } from "./views/dom.js";
import { setUpTheme } from "./views/theme.js";

const playground = new Playground();

function setUpPicker(opener: HTMLElement, picker: HTMLInputElement): void {
  opener.onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) playground.openOwn(readPicked([...picker.files]));
    // Else the same choice again would not count as a change.
    picker.value = "";
  };
}

/** The overlay covers the page during a drag, so it alone gets the drop, and the editor does not paste the file. */
function setUpDrop(overlay: HTMLElement): void {
  addEventListener("dragenter", ({ dataTransfer }) => {
    if (dataTransfer?.types.includes("Files")) overlay.hidden = false;
  });
  overlay.ondragover = (event) => event.preventDefault();
  overlay.ondragleave = () => {
    overlay.hidden = true;
  };
  addEventListener("drop", (event) => {
    overlay.hidden = true;
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    playground.openOwn(readDropped(event.dataTransfer));
  });
}

setUpTheme(find("#theme"));
setUpPicker(find("#open-files"), find("#file-picker"));
setUpPicker(find("#open-folder"), find("#folder-picker"));
setUpDrop(find("#drop"));
// The second click of a double click would undo one call too many.
find("#undo").onclick = ({ detail }) => detail <= 1 && playground.run("Undo", "undo", {});
find("#download").onclick = () => playground.downloadPatch();
find("#close").onclick = () => playground.closeProject();
Object.assign(find("#save"), { hidden: !folderPicker(), onclick: () => playground.saveToFolder() });
addEventListener("beforeunload", (event) => {
  if (playground.hasUnstored) event.preventDefault();
});

playground.start();
