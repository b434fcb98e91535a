import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      "eqeqeq": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build nodes with dom.js, so that text stays text.",
        })),
      ],
    },
  },
  { files: ["static/**", "test/browser/**"], languageOptions: { globals: globals.browser } },
];
