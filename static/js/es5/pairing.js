// A TV shows its code until the server says that the page has changed.
var isReloading = false;

keepAsking(
  function () { return ["HX-Request", "true"]; },
  function (answer) {
    if (answer.status === 200 && answer.getResponseHeader("HX-Refresh") && !isReloading) {
      isReloading = true;
      location.reload();
    }
    return isReloading || answer.status === 204;
  }
);
