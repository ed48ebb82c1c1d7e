// Puts the explorer's page together.

import { addBoardControls } from "./board.js";
import { byId } from "./dom.js";
import { forgetFiles } from "./files.js";
import { addGestures } from "./gestures.js";
import { addGiving } from "./giving.js";
import { addFields } from "./panels.js";
import { addPickers, loadThumbnails } from "./pickers.js";
import { showProblems } from "./problems.js";
import { addProofControls } from "./proof.js";
import { addSaving } from "./saving.js";
import { addSketchPad } from "./sketch.js";
import { onAnswer, startStage } from "./stage.js";
import { startOver } from "./state.js";
import { watchExplorer } from "./stopped.js";
import { addViewControls } from "./view.js";

// It goes first, so that all who watch the state find it busy with their change.
startStage();
addPickers();
addBoardControls();
addSketchPad();
addFields();
addProofControls();
addViewControls();
addGestures();
addSaving();
addGiving();
watchExplorer();
byId("start-over").onclick = () => {
  forgetFiles();
  startOver();
};
byId("loading").remove();

onAnswer(({ problems }) => showProblems(problems));
onAnswer(loadThumbnails);
