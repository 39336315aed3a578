// A scripted turn as the server-sent events of each model API.
export const WIRE_FORMATS = [
  { path: /\/v1\/messages$/, events: anthropicMessages },
  { path: /\/responses$/, events: openAiResponses },
  { path: /\/chat\/completions$/, events: openAiChat, end: "data: [DONE]\n\n" },
  { path: /:streamGenerateContent$/, events: gemini },
];

function anthropicMessages(model, { text, tools = [] }, serial) {
  const blocks = [
    ...(text
      ? [
          [
            { type: "text", text: "" },
            { type: "text_delta", text },
          ],
        ]
      : []),
    ...tools.map(({ name, input }, index) => [
      { type: "tool_use", id: `toolu_${serial}_${index}`, name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ]),
  ];
  const usage = { input_tokens: 100, output_tokens: 0 };
  return [
    {
      type: "message_start",
      message: { id: `msg_${serial}`, type: "message", role: "assistant", model, content: [], usage },
    },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: { stop_reason: tools.length > 0 ? "tool_use" : "end_turn" },
      usage: { output_tokens: 20 },
    },
    { type: "message_stop" },
  ];
}

/** A tool whose input is a text, such as apply_patch, is a "custom" one. */
function openAiResponses(_model, { text, tools = [], cached = 0 }, serial) {
  const output = [
    ...(text ? [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }] : []),
    ...tools.map(({ input, ...tool }, index) => ({
      ...tool,
      call_id: `call_${serial}_${index}`,
      ...(typeof input === "string"
        ? { type: "custom_tool_call", input }
        : { type: "function_call", arguments: JSON.stringify(input) }),
    })),
  ];
  const response = { id: `resp_${serial}` };
  const usage = {
    input_tokens: 100 + cached,
    input_tokens_details: { cached_tokens: cached },
    output_tokens: 20,
    total_tokens: 120 + cached,
  };
  return [
    { type: "response.created", response },
    ...output.map((item, output_index) => ({ type: "response.output_item.done", output_index, item })),
    { type: "response.completed", response: { ...response, output, usage } },
  ];
}

function openAiChat(model, { text = "", tools = [], cached = 0 }, serial) {
  const chunk = (choice) => ({
    id: `chatcmpl_${serial}`,
    object: "chat.completion.chunk",
    created: 0,
    model,
    choices: [{ index: 0, ...choice }],
  });
  const tool_calls = tools.map(({ name, input }, index) => ({
    index,
    id: `call_${serial}_${index}`,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  return [
    chunk({ delta: { role: "assistant", content: text, tool_calls }, finish_reason: null }),
    {
      ...chunk({ delta: {}, finish_reason: tools.length > 0 ? "tool_calls" : "stop" }),
      usage: {
        prompt_tokens: 100 + cached,
        prompt_tokens_details: { cached_tokens: cached },
        completion_tokens: 20,
        total_tokens: 120 + cached,
      },
    },
  ];
}

function gemini(_model, { text, tools = [], cached = 0 }) {
  const parts = [
    ...(text ? [{ text }] : []),
    ...tools.map(({ name, input }) => ({ functionCall: { name, args: input } })),
  ];
  return [
    {
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: {
        promptTokenCount: 100 + cached,
        cachedContentTokenCount: cached,
        candidatesTokenCount: 20,
        totalTokenCount: 120 + cached,
      },
    },
  ];
}
