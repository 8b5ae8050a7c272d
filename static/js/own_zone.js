// A first date starts in the time zone of the browser that sets it.
const menu = document.querySelector("[data-own-zone] [name=time_zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (menu && [...menu.options].some((option) => option.value === own)) menu.value = own;
