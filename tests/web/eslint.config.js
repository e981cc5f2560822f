const js = require('@eslint/js');
const globals = require('globals');

const NO_MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
    property,
    message: 'Write text with textContent.',
}));

module.exports = [
    js.configs.recommended,
    {
        rules: {
            eqeqeq: 'error',
            'no-var': 'error',
            'prefer-const': 'error',
            'no-shadow': 'error',
        },
    },
    {
        files: ['examples/**/*.js'],
        languageOptions: { globals: globals.browser },
        rules: { 'no-restricted-properties': ['error', ...NO_MARKUP] },
    },
    {
        files: ['tests/**/*.js'],
        languageOptions: { sourceType: 'commonjs', globals: globals.node },
    },
    // These hand functions to the browser to run.
    { files: ['tests/web/*.js'], languageOptions: { globals: globals.browser } },
];
