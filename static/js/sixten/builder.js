// The form is posted at each change and comes back with new totals. What is typed or ticked in it
// is newer than any answer, so the morph leaves that alone. Posts queue: an aborted one would
// still reach the server, and could be stored after a newer one.
htmx.config.morphIgnore.push("value", "checked", "selected");
htmx.config.morphSkipChildren = "textarea";
