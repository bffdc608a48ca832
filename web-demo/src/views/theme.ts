const KEY = "symgraft-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** A browser may forbid storage, and the choice then lasts for this visit. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

/** The theme follows the system until the visitor picks one. */
export function setUpTheme(toggle: HTMLElement): void {
  const { dataset } = document.documentElement;
  const other = (): string => ((dataset.theme ? dataset.theme === "dark" : systemIsDark.matches) ? "light" : "dark");
  const label = (): void => {
    toggle.title = toggle.ariaLabel = `Switch to the ${other()} theme`;
  };
  withStorage((storage) => {
    dataset.theme = storage.getItem(KEY) ?? "";
  });
  toggle.onclick = () => {
    const theme = other();
    dataset.theme = theme;
    withStorage((storage) => storage.setItem(KEY, theme));
    label();
  };
  systemIsDark.addEventListener("change", label);
  label();
}
