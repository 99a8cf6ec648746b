/** Arabic for pauses that cannot be answered. The translation is model-made. */
export const pauses = {
  callLeftOpen: 'توقف المساعد عند {name} دون نتيجة. ربما ينتظر ردًا لا تستطيع هذه المحادثة تقديمه.',
  pauseUnknown: 'ينتظر المساعد ردًا لا تستطيع هذه المحادثة تقديمه ({name})، لذا لم يُرسل أي رد. {detail}',
  pausesUnnamed: 'طرح المساعد عدة أسئلة لا يمكن التمييز بينها، لذا لا يمكن تأكيد أي منها. يُرجى طلبها واحدًا تلو الآخر.',
};
