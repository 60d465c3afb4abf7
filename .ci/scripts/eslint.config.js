import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-shadow": "error",
      "no-unused-expressions": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["cmd/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["examples/**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
