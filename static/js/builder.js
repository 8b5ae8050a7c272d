// The form is posted at each change and comes back with new totals. What is typed or ticked in it
// is newer than any answer, so the morph leaves that alone.
htmx.config.morphIgnore.push("value", "checked", "selected");
htmx.config.morphSkipChildren = "textarea";
