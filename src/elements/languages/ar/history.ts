/** Arabic for the list of conversations, and for other devices. The translation is model-made. */
export const history = {
  historyHeading: 'المحادثات',
  historyLoading: 'جارٍ التحميل…',
  historyEmpty: 'ستظهر محادثاتك هنا.',
  historyMore: 'عرض المزيد',
  historyUntitled: 'محادثة بلا عنوان',
  historyWaiting: 'تحتاج إلى موافقتك',
  historyOpen: 'مفتوحة الآن',
  historyDeleteLabel: 'حذف «{title}»',
  historyDeleteQuestion: 'هل تريد حذف هذه المحادثة؟ لا يمكن التراجع عن ذلك.',
  historyDeleteWaiting: 'لن يُنفَّذ ما ينتظر موافقتك.',
  historyDelete: 'حذف',
  historyKeep: 'إبقاء',
  historyDeleted: 'حُذفت المحادثة.',
  conversationNotFound: 'لم يُعثر على هذه المحادثة.',
  conversationBusy: 'ما زال هناك عمل جارٍ في هذه المحادثة. احذفها بعد انتهائه.',
  decidedBefore: 'سبق اتخاذ هذا القرار في مكان آخر.',
};
