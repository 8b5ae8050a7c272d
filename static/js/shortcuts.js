// Whether single keys are shortcuts. Each browser chooses, as dictation can press them by accident.
export function hasSingleKeys() {
  return localStorage?.countupSingleKeys !== "false"; // a TV may have no storage
}

export function setSingleKeys(isOn) {
  localStorage.countupSingleKeys = isOn;
}
