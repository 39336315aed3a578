import { openEmbeddedStore } from "../../src/store/embedded/open.ts";
import { hasValidSignature, storeBehaviour } from "../store/behaviour.ts";
import { newFolder } from "../support/repository.ts";

storeBehaviour(() => {
  const folder = newFolder();
  return () => openEmbeddedStore(folder, hasValidSignature);
});
