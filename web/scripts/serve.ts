// Serves the playground on loopback.

import { context } from "esbuild";
import { inWeb } from "./paths.js";

export async function serve(port = 0) {
  const server = await context({ logLevel: "silent" });
  const served = await server.serve({ servedir: inWeb("site"), host: "127.0.0.1", port });
  return { address: `http://127.0.0.1:${served.port}/`, close: () => server.dispose() };
}

if (process.argv[1] === inWeb("scripts/serve.ts")) console.log((await serve(8000)).address);
