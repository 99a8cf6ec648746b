/** From the build: the address of the chat's file, and of the one with its launcher. */
declare const CHAT_FILE: string, LAUNCHER_FILE: string;

/** Fetches the chat, and gives whether it came. */
export function loadChat(withLauncher?: boolean): Promise<boolean> {
  // The chat would ask for this only once it runs, and then reports a failure itself.
  if (withLauncher) import(/* @vite-ignore */ LAUNCHER_FILE).catch(() => {});
  return import(/* @vite-ignore */ CHAT_FILE).then(
    () => true,
    () => false,
  );
}
