// The shared screen's sounds, which are made here from tones and noise. Both shared screens use it.
(function () {
  var KEY = "sound";
  var VOLUME = 0.5;
  var LANDS = 0.16; // seconds until a blow lands, as in the stylesheet
  var CARD_COMES = 2.6;
  var SILENT = 0.0001;

  var Context = window.AudioContext || window.webkitAudioContext;
  var button = document.getElementById("sound");
  var live = document.getElementById("live");
  var audio = null;
  var isOn = false;
  var last = null; // what the screen showed before

  function envelope(source, at, length, level) {
    var gain = audio.createGain();
    gain.gain.setValueAtTime(SILENT, at);
    gain.gain.exponentialRampToValueAtTime(level * VOLUME, at + Math.min(0.015, length / 4));
    gain.gain.exponentialRampToValueAtTime(SILENT, at + length);
    source.connect(gain);
    gain.connect(audio.destination);
  }

  function slide(pitch, at, length, from, to) {
    pitch.setValueAtTime(from, at);
    pitch.exponentialRampToValueAtTime(to, at + length);
  }

  function tone(at, length, level, wave, from, to) {
    var oscillator = audio.createOscillator();
    oscillator.type = wave;
    slide(oscillator.frequency, at, length, from, to || from);
    envelope(oscillator, at, length, level);
    oscillator.start(at);
    oscillator.stop(at + length);
  }

  function noise(at, length, level, from, to) {
    var source = audio.createBufferSource();
    var filter = audio.createBiquadFilter();
    var buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
    var samples = buffer.getChannelData(0);
    for (var i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
    source.buffer = buffer;
    filter.type = "bandpass";
    slide(filter.frequency, at, length, from, to);
    source.connect(filter);
    envelope(filter, at, length, level);
    source.start(at);
  }

  function notes(at, apart, length, pitches) {
    pitches.forEach(function (pitch, place) { tone(at + place * apart, length, 0.35, "triangle", pitch); });
  }

  function steps(at, count) {
    for (var i = 0; i < count; i++) noise(at + i * 0.13, 0.07, 0.9, 420, 180);
  }

  function thud(at) {
    noise(at, 0.16, 0.9, 1800, 300);
    tone(at, 0.28, 1, "sine", 160, 45);
  }

  function clang(at, pitch) {
    [1, 1.51, 2.76].forEach(function (ratio) { tone(at, 0.5 / ratio, 0.22, "triangle", pitch * ratio); });
  }

  // By a moment's kind, or by how an encounter ended.
  var SOUNDS = {
    hit: thud,
    fall: function (at) { thud(at); tone(at + 0.15, 0.9, 0.3, "sawtooth", 150, 40); thud(at + 0.6); },
    collision: function (at) { noise(at, 0.6, 1, 3200, 200); clang(at, 311); clang(at + 0.09, 330); },
    argument: function (at) { notes(at, 0.12, 0.25, [392, 294]); },
    dodged: function (at) { noise(at, 0.35, 0.8, 500, 4200); },
    blocked: function (at) { noise(at, 0.05, 0.7, 4000, 2000); clang(at, 620); },
    guard: function (at) { clang(at, 440); },
    maneuver: function (at) { noise(at, 0.2, 0.7, 2600, 500); clang(at + 0.16, 880); },
    heal: function (at) { notes(at, 0.09, 0.5, [523, 659, 784]); },
    travel: function (at) { steps(at, 3); },
    gap: function (at) { steps(at, 6); },
    other: function (at) { notes(at, 0, 0.25, [494]); },
    miss: function (at) { tone(at, 0.3, 0.3, "triangle", 260, 170); },
    perfect: function (at) { notes(at + 0.1, 0.07, 0.7, [784, 988, 1175, 1568]); },
    won: function (at) { notes(at, 0.16, 0.9, [392, 523, 659, 784]); },
    lost: function (at) { notes(at, 0.3, 0.9, [330, 311, 262, 196]); },
    drawn: function (at) { notes(at, 0.2, 0.8, [392, 392]); }
  };

  // A browser holds sound back until someone has pressed something. It is not saved up meanwhile.
  function play(names, delay) {
    if (!isOn || audio.state === "suspended") return;
    var each = names.split(" ");
    each.forEach(function (name) { SOUNDS[name](audio.currentTime + delay); });
  }

  function wake(then) {
    if (!isOn) return;
    audio = audio || new Context();
    if (audio.state === "suspended") audio.resume().then(then);
    else if (then) then();
  }

  function switchTo(on, then) {
    isOn = on;
    button.setAttribute("aria-pressed", String(on));
    wake(then);
  }

  function onScreen() {
    var board = live.querySelector("[data-round]");
    var beat = live.querySelector("[data-sound]:not([hidden])");
    return {
      round: board && board.getAttribute("data-round"),
      beat: beat ? Number(beat.getAttribute("data-from")) : 0,
      sound: beat && beat.getAttribute("data-sound"),
      card: live.querySelector(":not([hidden]) > [data-fanfare]")
    };
  }

  // An undo goes back to an earlier beat, and makes no sound.
  function listen() {
    var now = onScreen();
    var isNext = now.round === last.round ? now.beat > last.beat : now.beat === 1;
    if (now.sound && isNext && last.round) play(now.sound, LANDS);
    if (now.card && !last.card) play(now.card.getAttribute("data-fanfare"), now.sound ? CARD_COMES : 0);
    last = now;
  }

  // Storage can be switched off, and then it throws.
  function remembered(value) {
    try {
      if (value) localStorage.setItem(KEY, value);
      return localStorage.getItem(KEY);
    } catch (error) {
      return null;
    }
  }

  if (!Context) return;
  button.removeAttribute("hidden");
  button.addEventListener("click", function () {
    var isHeldBack = isOn && audio.state === "suspended";
    switchTo(isHeldBack || !isOn, function () { play("heal", 0); });
    remembered(isOn ? "on" : "off");
  });
  ["click", "keyup"].forEach(function (type) {
    document.addEventListener(type, function () { wake(); });
  });
  switchTo(remembered() === "on");
  last = onScreen();
  document.addEventListener("live:frame", function () { setTimeout(listen); });
  document.addEventListener("live:painted", listen);
})();
