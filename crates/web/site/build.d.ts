// What the build supplies.

declare module "*.html" {
  const markup: string;
  export default markup;
}

/** The names of the files that hold the module and the workers' script, and what the module says of itself. */
declare const BUILD: {
  version: string;
  module: string;
  worker: string;
  /** The archive of a network that came with the site. */
  network: string | null;
  messages: Record<string, Record<string, string>>;
};

/** The files that make up the site. */
declare const PRECACHE: { url: string; revision: string | null }[];
