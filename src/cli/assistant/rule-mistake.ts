import type { ConfigFile } from '../config/read.js';
import type { StartError } from '../start-error.js';

/** Gives a place in the file to what the library says of a rule, if the error is about one. */
export function ruleMistake({ message }: Error, file: ConfigFile): StartError | undefined {
  for (const name of Object.keys(file.config.tools).sort((one, other) => other.length - one.length)) {
    const opening = [`tools.${name}.`, `Tool ${JSON.stringify(name)}: `].find((each) => message.startsWith(each));
    if (opening) return file.mistake(['tools', name], `has a mistake: ${message.slice(opening.length)}`);
  }
  return undefined;
}
