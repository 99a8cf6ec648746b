/** Arabic for LangGraph's errors. The translation is model-made. */
export const langGraph = {
  langGraphThreadLost: 'لم تعد هذه المحادثة محفوظة على الخادم، لذا سيبدأ المساعد من جديد.',
  langGraphRunFailed: 'تعطّل المساعد قبل أن ينتهي.',
  langGraphBreakpoint: 'توقف المساعد عند نقطة توقف قبل {name}، ولا يمكن لهذه المحادثة الرد عليها.',
  langGraphUnnamedPause: 'لم يمنح الخادم هذا السؤال معرّفًا، لذا لا يمكن الرد عليه بأمان.',
  langGraphAnswerRefused: 'لا يسمح المساعد بهذا الاختيار، لذا لم يُرسل شيء.',
};
