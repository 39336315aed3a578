import noUnsanitized from "eslint-plugin-no-unsanitized";

export default [noUnsanitized.configs.recommended, { rules: { "no-eval": "error", "no-new-func": "error" } }];
