// Words each [data-when] in this browser's time zone. The server's words are for the GM's.
(function () {
  var DAY_MS = 86400000;

  function midnight(date) {
    return new Date(date.getFullYear(), date.getMonth(), date.getDate()).getTime();
  }

  function daysUntil(date) {
    return Math.round((midnight(date) - midnight(new Date())) / DAY_MS);
  }

  function timeOf(date, zone) {
    return date.toLocaleTimeString([], { hour: "numeric", minute: "2-digit", timeZoneName: zone }).replace(/\s/g, "\u00a0");
  }

  function dayOf(date) {
    var days = daysUntil(date);
    if (days === 0) return "today";
    if (days === 1) return "tomorrow";
    if (days === -1) return "yesterday";
    if (days > 1 && days < 7) return date.toLocaleDateString([], { weekday: "long" });
    var year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    return date.toLocaleDateString([], { weekday: "short", day: "numeric", month: "short", year: year });
  }

  var WORDINGS = {
    month: function (date) { return date.toLocaleDateString([], { month: "short" }); },
    day: function (date) { return date.getDate(); },
    date: dayOf,
    soon: function (date) { return dayOf(date) + ", " + timeOf(date); },
    whole: function (date) {
      return date.toLocaleDateString([], { day: "numeric", month: "long", year: "numeric" }) + ", " + timeOf(date, "short");
    }
  };

  function word() {
    var moments = document.querySelectorAll("[data-when]");
    for (var place = 0; place < moments.length; place++) {
      var moment = moments[place];
      moment.textContent = WORDINGS[moment.getAttribute("data-as")](new Date(moment.getAttribute("data-when")));
    }
  }

  document.addEventListener("live:frame", word);
  document.addEventListener("live:painted", word); // the plain screen has no other
  document.addEventListener("visibilitychange", word);
  setInterval(word, 60000); // "tomorrow" becomes "today"
  word();
})();
